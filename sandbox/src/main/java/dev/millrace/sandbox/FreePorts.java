package dev.millrace.sandbox;

import java.io.IOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * TCP ports that stay free until their servers bind them, and while those restart.
 *
 * <p>They lie below the range from which the system serves outgoing connections and those who ask for port 0. Each is
 * claimed by holding the UDP port of the same number, which every other JVM sees and which ends with this one.
 */
final class FreePorts {
    private static final int FIRST = 20_000;
    private static final int COUNT = 10_000;

    /** A socket that nothing refers to would be closed. */
    private static final List<DatagramSocket> CLAIMS = new ArrayList<>();

    private FreePorts() {}

    static int claim() throws IOException {
        return claimFrom(FIRST + ThreadLocalRandom.current().nextInt(COUNT));
    }

    /** The first port from that one on that is neither claimed nor in use. */
    static synchronized int claimFrom(int start) throws IOException {
        for (int tried = 0; tried < COUNT; tried++) {
            int port = FIRST + (start - FIRST + tried) % COUNT;
            if (tryToClaim(port)) {
                return port;
            }
        }
        throw new IOException("No port from " + FIRST + " to " + (FIRST + COUNT - 1) + " is free.");
    }

    /** Fails if something listens there. */
    static void probe(int port) throws IOException {
        new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    }

    private static boolean tryToClaim(int port) throws IOException {
        try {
            // The claim comes first, so that no probe takes a port just as its owner's server wants it.
            CLAIMS.add(new DatagramSocket(port, InetAddress.getLoopbackAddress()));
            probe(port);
            return true;
        } catch (BindException taken) {
            return false;
        }
    }
}
