package dev.millrace.engine.store;

import dev.millrace.flow.plan.Queueing.Order;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranks the entries of a queue. */
final class Ordering {
    static final Comparator<Entry> BY_ARRIVAL = Comparator.comparingLong(Entry::sequence);

    private static final Comparator<Entry> BY_AGE =
            Comparator.comparingLong(entry -> entry.item().lineageMillis());
    private static final int LONG_DIGITS = 18;
    private static final int MOST_DIGITS = 40;

    private Ordering() {}

    static Comparator<Entry> of(List<Order> order) {
        if (order.isEmpty()) {
            return BY_ARRIVAL;
        }
        Comparator<Entry> first =
                switch (order.get(0)) {
                    case PRIORITY -> (one, other) -> byPriority(priority(one), priority(other));
                    case OLDEST_FIRST -> BY_AGE;
                    case NEWEST_FIRST -> BY_AGE.reversed();
                };
        return first.thenComparing(of(order.subList(1, order.size())));
    }

    private static @Nullable String priority(Entry entry) {
        return entry.item().attributes().get("priority");
    }

    private static int byPriority(@Nullable String first, @Nullable String second) {
        if (first == null || second == null) {
            return Boolean.compare(first == null, second == null);
        }
        String one = first.strip();
        String other = second.strip();
        boolean numeric = isWholeNumber(one);
        if (numeric != isWholeNumber(other)) {
            return numeric ? -1 : 1;
        } else if (!numeric) {
            return first.compareTo(second);
        }
        return one.length() <= LONG_DIGITS && other.length() <= LONG_DIGITS
                ? Long.compare(Long.parseLong(one), Long.parseLong(other))
                : new BigInteger(one).compareTo(new BigInteger(other));
    }

    private static boolean isWholeNumber(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        boolean digits = text.length() > start && text.length() <= MOST_DIGITS;
        for (int i = start; digits && i < text.length(); i++) {
            digits = text.charAt(i) >= '0' && text.charAt(i) <= '9';
        }
        return digits;
    }
}
