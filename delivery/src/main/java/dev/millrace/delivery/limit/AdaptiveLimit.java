package dev.millrace.delivery.limit;

import dev.millrace.api.Context;
import dev.millrace.api.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The limit on writes in flight to one destination, shared by every processor that writes there.
 *
 * <p>A free permit goes to the waiting writer that holds the fewest, and among equals to the one that has waited
 * longest. So neither a writer with a large backlog nor one whose writes hang can crowd out the rest.
 */
public final class AdaptiveLimit {
    private static final long CANCEL_CHECK_MILLIS = 100;
    private static final long LOG_INTERVAL_NANOS = Duration.ofSeconds(10).toNanos();

    private final String destination;
    private final LimitPolicy policy;
    private final LongSupplier nanos;
    private final Lock lock = new ReentrantLock();
    private final List<Waiter> waiters = new ArrayList<>();
    private int loggedLimit;
    private long nextLogNanos;
    private long busyNanos;
    private long busySince;
    private long answeredAt;

    /** When the first write began of those that have got no answer since the last that did. */
    private OptionalLong unansweredSince = OptionalLong.empty();

    AdaptiveLimit(String destination, LimitPolicy policy, LongSupplier nanos) {
        this.destination = destination;
        this.policy = policy;
        this.nanos = nanos;
        this.loggedLimit = policy.limit();
        this.nextLogNanos = nanos.getAsLong();
        this.answeredAt = nextLogNanos;
    }

    /**
     * Makes a processor a writer to a destination, and shows the limit with it as {@code limit}.
     *
     * @param destination what names the destination in the whole flow and in the log, with no secret in it
     * @param most the most writes in flight that the sink can afford, such as in memory
     * @param advice what gives the destination more capacity, in sentences for the doctor
     */
    public static Writer join(Context context, String destination, int most, String... advice) {
        LimitPolicy policy = context.isInCluster()
                ? LimitPolicy.shared(
                        most,
                        new ProbeTimes(TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()) - System.nanoTime()))
                : LimitPolicy.adaptive(most);
        return join(context, destination, "adaptive", policy, List.of(advice));
    }

    /** Like {@link #join}, with a limit that never changes. Only writers that give the same value share it. */
    public static Writer joinFixed(Context context, String destination, int value, String... advice) {
        return join(context, destination, "fixed at " + value, LimitPolicy.fixed(value), List.of(advice));
    }

    private static Writer join(
            Context context, String destination, String kind, LimitPolicy policy, List<String> advice) {
        AdaptiveLimit limit = context.shared(
                "limit, " + kind + ", of " + destination,
                AdaptiveLimit.class,
                () -> new AdaptiveLimit(destination, policy, System::nanoTime));
        context.report("limit", limit::describe);
        context.observe(() -> Optional.of(limit.reading(advice)));
        return limit.new Writer(message -> context.log().info(message));
    }

    /** The present value with its reason, and how it is used. */
    String describe() {
        lock.lock();
        try {
            return policy.limit() + " (" + policy.reason() + "); " + policy.inFlight() + " in flight, " + waiters.size()
                    + " waiting";
        } finally {
            lock.unlock();
        }
    }

    Reading.Limit reading(List<String> advice) {
        lock.lock();
        try {
            long now = nanos.getAsLong();
            return new Reading.Limit(
                    destination,
                    policy.limit(),
                    policy.reason(),
                    policy.inFlight(),
                    waiters.size(),
                    Duration.ofNanos(busyNanos + (policy.inFlight() > 0 ? now - busySince : 0)),
                    Duration.ofNanos(now - unansweredSince.orElse(now)),
                    advice);
        } finally {
            lock.unlock();
        }
    }

    private void grant() {
        while (!waiters.isEmpty() && policy.admits()) {
            Waiter next = waiters.get(0);
            for (Waiter waiter : waiters) {
                if (waiter.writer.held < next.writer.held) {
                    next = waiter;
                }
            }
            waiters.remove(next);
            next.writer.held++;
            long now = nanos.getAsLong();
            if (policy.inFlight() == 0) {
                busySince = now;
            }
            next.permit = new Permit(next.writer, policy.started(now), now);
            next.granted.signal();
        }
    }

    /** A line for the log, once the limit has doubled or halved since the last one. */
    private Optional<String> news(long now) {
        int limit = policy.limit();
        if ((limit < 2 * loggedLimit && 2 * limit > loggedLimit) || now - nextLogNanos < 0) {
            return Optional.empty();
        }
        String line = "The limit on writes to " + destination + " went from " + loggedLimit + " to " + limit + ": "
                + policy.reason() + ".";
        loggedLimit = limit;
        nextLogNanos = now + LOG_INTERVAL_NANOS;
        return Optional.of(line);
    }

    /** One processor's share of the limit. Any of its threads may use it. */
    public final class Writer {
        private final Consumer<String> log;
        private int held;

        Writer(Consumer<String> log) {
            this.log = log;
        }

        /** Waits for a permit, and gives none if the wait is cancelled first. */
        public Optional<Permit> acquire(BooleanSupplier cancelled) throws InterruptedException {
            Waiter waiter = new Waiter(this, lock.newCondition());
            lock.lock();
            try {
                waiters.add(waiter);
                grant();
                while (waiter.permit == null && !cancelled.getAsBoolean()) {
                    boolean unused = waiter.granted.await(CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS);
                }
                return Optional.ofNullable(waiter.permit);
            } catch (InterruptedException e) {
                if (waiter.permit != null) {
                    waiter.permit.close();
                }
                throw e;
            } finally {
                waiters.remove(waiter);
                lock.unlock();
            }
        }
    }

    /** The right to one write, which is timed from when the permit was granted. The first way it ends counts. */
    public final class Permit implements AutoCloseable {
        private final Writer writer;
        private final long ticket;
        private final long began;
        private boolean ended;

        private Permit(Writer writer, long ticket, long began) {
            this.writer = writer;
            this.ticket = ticket;
            this.began = began;
        }

        /**
         * The destination answered.
         *
         * @param work the write's size, above zero, in a unit to which its time is roughly proportional; 1 will do
         *     where writes are alike
         */
        public void succeeded(double work) {
            if (!(work > 0)) {
                throw new IllegalArgumentException("The work of a write must be above zero, but is " + work + ".");
            }
            end(now -> {
                policy.succeeded(ticket, now, work);
                unansweredSince = OptionalLong.empty();
                answeredAt = now;
            });
        }

        /** The destination refused the write or did not answer. The cause is shown as the limit's reason. */
        public void overloaded(String cause) {
            end(now -> {
                policy.overloaded(ticket, now, cause);
                if (unansweredSince.isEmpty()) {
                    unansweredSince = OptionalLong.of(began - answeredAt > 0 ? began : answeredAt);
                }
            });
        }

        /** Gives the permit back, with no verdict unless one was given. */
        @Override
        public void close() {
            end(now -> policy.ended(ticket, now));
        }

        private void end(LongConsumer verdict) {
            Optional<String> news;
            lock.lock();
            try {
                if (ended) {
                    return;
                }
                ended = true;
                writer.held--;
                long now = nanos.getAsLong();
                verdict.accept(now);
                if (policy.inFlight() == 0) {
                    busyNanos += now - busySince;
                }
                news = news(now);
                grant();
            } finally {
                lock.unlock();
            }
            news.ifPresent(writer.log);
        }
    }

    private static final class Waiter {
        final Writer writer;
        final Condition granted;

        @Nullable
        Permit permit;

        Waiter(Writer writer, Condition granted) {
            this.writer = writer;
            this.granted = granted;
        }
    }
}
