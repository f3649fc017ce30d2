package dev.millrace.server.access;

import java.net.InetAddress;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A host as a browser names it.
 *
 * @param name in lower case, and in brackets if it is an IPv6 address
 * @param port 0 for the usual ports of HTTP and HTTPS
 */
public record Authority(String name, int port) {
    private static final Pattern FORM = Pattern.compile("([a-z0-9_][a-z0-9_.-]*|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?");

    public static Authority parse(String text) {
        Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!form.matches()) {
            throw new IllegalArgumentException(
                    "needs a name such as 'flows.example.com' or 'flows.example.com:8443', but is '" + text + "'.");
        }
        int port = form.group(2) == null ? 0 : Integer.parseInt(form.group(2));
        return new Authority(form.group(1), port == 80 || port == 443 ? 0 : port);
    }

    /** Judges by the text alone: what a name resolves to is up to whoever owns the name. */
    static boolean isLoopback(String name) {
        return name.equalsIgnoreCase("localhost")
                || Network.literal(name).filter(InetAddress::isLoopbackAddress).isPresent();
    }

    @Override
    public String toString() {
        return port == 0 ? name : name + ":" + port;
    }
}
