package dev.millrace.server.http;

import dev.millrace.engine.storage.RefusedException;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;

/**
 * A listening socket. It is taken before any data moves, so that a busy port is refused in time, and callers wait in its
 * backlog until the server has started.
 */
public final class Port implements AutoCloseable {
    private static final int BACKLOG = 256;

    private final ServerSocketChannel channel;
    private final String host;
    private final int number;

    private Port(ServerSocketChannel channel, String host) {
        this.channel = channel;
        this.host = host;
        this.number = channel.socket().getLocalPort();
    }

    /** Takes a port, or any free one for 0. */
    public static Port take(String host, int number) {
        try {
            InetAddress address = InetAddress.getByName(host);
            ServerSocketChannel channel = address instanceof Inet4Address && !address.isAnyLocalAddress()
                    ? ServerSocketChannel.open(StandardProtocolFamily.INET)
                    : ServerSocketChannel.open();
            try {
                channel.bind(new InetSocketAddress(address, number), BACKLOG);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
            return new Port(channel, address.isAnyLocalAddress() ? "127.0.0.1" : host);
        } catch (IOException e) {
            throw new RefusedException(
                    "Cannot listen on port " + number + " of " + host + " (" + e.getMessage() + "). Choose another.",
                    e);
        }
    }

    public int number() {
        return number;
    }

    /** The URL at which this machine reaches a server behind that gate, with no slash at its end. */
    public String address(Gate gate) {
        String name = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        return (gate.tls().isPresent() ? "https://" : "http://") + name + ":" + number;
    }

    /** Returns once someone has connected, or the thread is interrupted. It accepts nobody. */
    public void awaitCaller() throws IOException {
        channel.configureBlocking(false);
        try (Selector selector = Selector.open()) {
            channel.register(selector, SelectionKey.OP_ACCEPT);
            selector.select();
        }
    }

    ServerSocketChannel channel() {
        return channel;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
