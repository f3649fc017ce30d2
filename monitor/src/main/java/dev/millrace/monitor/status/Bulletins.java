package dev.millrace.monitor.status;

import dev.millrace.api.Log;
import dev.millrace.monitor.status.Bulletin.BulletinLevel;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The last warnings and errors of each component. A noisy one pushes out only its own. It is thread-safe. */
public final class Bulletins {
    private static final int PER_SOURCE = 20;
    private static final int MOST = 1000;
    private static final int MAX_CHARACTERS = 2000;

    private final Clock clock;
    private final Map<String, Deque<Bulletin>> bySource = new HashMap<>();
    private int size;
    private long lastId;

    public Bulletins(Clock clock) {
        this.clock = clock;
    }

    /** The same logs, whose warnings and errors also become bulletins. */
    public Function<String, Log> tapping(Function<String, Log> logs) {
        return source -> new Tapped(this, source, logs.apply(source));
    }

    /** Those after an id, oldest first. */
    public synchronized List<Bulletin> after(long id) {
        return bySource.values().stream()
                .flatMap(Deque::stream)
                .filter(bulletin -> bulletin.id() > id)
                .sorted(Comparator.comparingLong(Bulletin::id))
                .toList();
    }

    /** The last of each source that has had one since a time. */
    synchronized Map<String, Bulletin> latest(Instant since) {
        return bySource.values().stream()
                .map(Deque::getLast)
                .filter(bulletin -> bulletin.time().isAfter(since))
                .collect(Collectors.toMap(Bulletin::source, Function.identity()));
    }

    synchronized @Nullable Long lastId() {
        return lastId == 0 ? null : lastId;
    }

    private synchronized void post(BulletinLevel level, String source, String whole) {
        String message = whole.length() > MAX_CHARACTERS ? whole.substring(0, MAX_CHARACTERS) + "…" : whole;
        Deque<Bulletin> own = bySource.computeIfAbsent(source, key -> new ArrayDeque<>());
        boolean repeat = !own.isEmpty()
                && own.getLast().level() == level
                && own.getLast().message().equals(message);
        long count = repeat ? own.removeLast().count() + 1 : 1;
        own.add(new Bulletin(++lastId, clock.instant(), level, source, message, count));
        size += repeat ? 0 : 1;
        if (own.size() > PER_SOURCE) {
            dropFirst(own);
        } else if (size > MOST) {
            dropFirst(Collections.min(
                    bySource.values(),
                    Comparator.comparingLong(each -> each.getFirst().id())));
        }
    }

    private void dropFirst(Deque<Bulletin> of) {
        Bulletin dropped = of.removeFirst();
        size--;
        if (of.isEmpty()) {
            bySource.remove(dropped.source());
        }
    }

    private record Tapped(Bulletins bulletins, String source, Log log) implements Log {
        @Override
        public void debug(String message) {
            log.debug(message);
        }

        @Override
        public void info(String message) {
            log.info(message);
        }

        @Override
        public void warn(String message) {
            log.warn(message);
            bulletins.post(BulletinLevel.WARNING, source, String.valueOf(message));
        }

        @Override
        public void error(String message) {
            log.error(message);
            bulletins.post(BulletinLevel.ERROR, source, String.valueOf(message));
        }

        @Override
        public void error(String message, Throwable cause) {
            log.error(message, cause);
            bulletins.post(BulletinLevel.ERROR, source, String.valueOf(message));
        }
    }
}
