package dev.millrace.server.access;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Limits failed logins in each minute. An attempt counts as failed from its start, so that many at once get no further
 * than many in a row. The tightest limit is on a name at one address, so that a stranger cannot easily lock a user out.
 */
final class LoginLimit {
    static final int PER_NAME_AT_ADDRESS = 5;
    static final int PER_ADDRESS = 20;
    static final int PER_NAME = 50;
    private static final Duration WINDOW = Duration.ofMinutes(1);
    private static final int MOST_WINDOWS = 100_000;

    private final Clock clock;

    /** In the order in which they end. */
    private final Map<String, Window> windows = new LinkedHashMap<>();

    private static final class Window {
        final Instant end;
        int attempts;

        Window(Instant end) {
            this.end = end;
        }
    }

    LoginLimit(Clock clock) {
        this.clock = clock;
    }

    /** Counts an attempt, or says how long it has to wait. */
    synchronized Optional<Duration> attempt(String name, String address) {
        Instant now = clock.instant();
        var oldest = windows.values().iterator();
        while (oldest.hasNext() && (!oldest.next().end.isAfter(now) || windows.size() > MOST_WINDOWS)) {
            oldest.remove();
        }
        Map<String, Integer> limits = limits(name, address);
        for (Map.Entry<String, Integer> limit : limits.entrySet()) {
            Window window = windows.get(limit.getKey());
            if (window != null && window.attempts >= limit.getValue()) {
                return Optional.of(Duration.between(now, window.end));
            }
        }
        limits.keySet().forEach(key -> windows.computeIfAbsent(key, unseen -> new Window(now.plus(WINDOW))).attempts++);
        return Optional.empty();
    }

    /** Takes back an attempt that did not fail. */
    synchronized void succeeded(String name, String address) {
        limits(name, address).keySet().stream()
                .filter(windows::containsKey)
                .map(windows::get)
                .forEach(window -> window.attempts--);
    }

    private static Map<String, Integer> limits(String name, String address) {
        // A directory takes these spellings for one user.
        String user = name.toLowerCase(Locale.ROOT).replaceAll("\\s", "");
        return Map.of(
                "both " + address + " " + user, PER_NAME_AT_ADDRESS,
                "address " + address, PER_ADDRESS,
                "name " + user, PER_NAME);
    }
}
