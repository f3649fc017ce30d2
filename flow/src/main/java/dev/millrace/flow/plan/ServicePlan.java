package dev.millrace.flow.plan;

import java.util.Set;

/**
 * One service, ready to be made.
 *
 * @param path its group's path and its name; one defined in place has its user's path, {@code #} and the setting
 * @param ids the ids that an imported file gave it
 */
public record ServicePlan(String path, Set<String> ids, Class<?> type, Factory factory, Definition definition) {}
