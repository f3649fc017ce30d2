package dev.millrace.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where servers run: their folders, their ports, and each other. Closing it ends the servers that it was given. */
public final class Site implements AutoCloseable {
    public static final String HOST = "127.0.0.1";

    private final Path root;
    private final boolean usualPorts;
    private final List<Server> servers = new ArrayList<>();

    private Site(Path root, boolean usualPorts) {
        this.root = root.toAbsolutePath();
        this.usualPorts = usualPorts;
    }

    /** For tests, which must not collide with each other or with a developer's own servers. */
    public static Site onFreePorts(Path root) {
        return new Site(root, false);
    }

    /** For people, whose flows name the usual ports. */
    public static Site onUsualPorts(Path root) {
        return new Site(root, true);
    }

    /** A server's own folder, which is created. */
    public Path folder(String name) throws IOException {
        return Files.createDirectories(root.resolve(name));
    }

    /** The port of a service that is known by that usual one. */
    public int port(int usual) throws IOException {
        if (!usualPorts) {
            return freePort();
        }
        try {
            FreePorts.probe(usual);
            return usual;
        } catch (IOException e) {
            throw new IOException("Port " + usual + " of " + HOST + " is in use. Stop what listens there.", e);
        }
    }

    /** A TCP port that no other test is given, in any process, while this JVM lives. */
    public static int freePort() throws IOException {
        return FreePorts.claim();
    }

    /** Makes a server known to those that start later, and ends it with the site. */
    public synchronized <T extends Server> T add(T server) {
        if (!servers.contains(server)) {
            servers.add(server);
        }
        return server;
    }

    /** A server that was added earlier, such as the HDFS that Hive should use. */
    public synchronized <T extends Server> Optional<T> find(Class<T> type) {
        return servers.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    @Override
    public synchronized void close() {
        while (!servers.isEmpty()) {
            servers.remove(servers.size() - 1).close();
        }
    }
}
