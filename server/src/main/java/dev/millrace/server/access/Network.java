package dev.millrace.server.access;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;

/** The addresses whose first bits are those of one address. */
public record Network(InetAddress address, int bits) {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern V4 = Pattern.compile(OCTET + "(?:\\." + OCTET + "){3}");
    private static final Pattern V6 = Pattern.compile("\\[?[\\p{XDigit}]*:[\\p{XDigit}:.]+]?");

    public static Network parse(String text) {
        String[] parts = text.strip().split("/", 2);
        Optional<InetAddress> address = literal(parts[0]);
        if (address.isPresent()) {
            int length = address.get().getAddress().length * Byte.SIZE;
            String bits = parts.length == 1 ? "" + length : parts[1];
            if (bits.matches("\\d{1,3}") && Integer.parseInt(bits) <= length) {
                return new Network(address.get(), Integer.parseInt(bits));
            }
        }
        throw new IllegalArgumentException(
                "needs an address such as '10.0.0.5' or a network such as '10.0.0.0/24', but is '" + text + "'.");
    }

    /** The address that text spells out. No name is ever looked up. */
    static Optional<InetAddress> literal(String text) {
        try {
            if (V6.matcher(text).matches()) {
                return Optional.of(InetAddress.getByName(text.startsWith("[") ? text : "[" + text + "]"));
            }
            return V4.matcher(text).matches() ? Optional.of(InetAddress.getByName(text)) : Optional.empty();
        } catch (UnknownHostException malformed) {
            return Optional.empty();
        }
    }

    boolean contains(InetAddress other) {
        byte[] mine = address.getAddress();
        byte[] theirs = other.getAddress();
        return mine.length == theirs.length
                && new BigInteger(1, mine).xor(new BigInteger(1, theirs)).bitLength() <= mine.length * Byte.SIZE - bits;
    }
}
