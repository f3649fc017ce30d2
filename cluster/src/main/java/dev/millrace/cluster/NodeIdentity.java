package dev.millrace.cluster;

/**
 * Who a node is.
 *
 * @param id belongs to the data folder, so a node that has lost its folder is a new node
 * @param name is for people, and may change between starts
 */
public record NodeIdentity(String id, String name) {}
