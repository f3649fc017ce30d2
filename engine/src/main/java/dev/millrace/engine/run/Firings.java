package dev.millrace.engine.run;

import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.StateKey;
import dev.millrace.flow.plan.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one processor's schedule. A firing lasts until the processor has taken all that is there, and is recorded only
 * then: one that a crash cuts short runs again.
 */
final class Firings {
    static final String LAST_FIRING = "last-firing";

    private final Shared shared;
    private final boolean followed;
    private final StateKey key;
    private Schedule schedule;
    private Instant started;
    private Optional<Instant> last;
    private Optional<Instant> next;
    private @Nullable Instant began;
    private boolean requested;
    private Consumer<String> onRecorded = time -> {};

    /** In a single run the schedule is not followed, and there is one firing at once. */
    Firings(Shared shared, String path, Schedule schedule, boolean once) {
        this.followed = !once;
        this.requested = once;
        this.started = shared.environment.clock().instant();
        this.shared = shared;
        this.schedule = schedule;
        this.key = new StateKey(path, StateKey.Table.ENGINE, LAST_FIRING);
        this.last = recorded(shared, key);
        this.next = schedule.next(last, started);
    }

    /**
     * Goes on from the last firing of another node, and tells of each that is recorded from now on. The flow has been
     * running meanwhile, so a firing that fell due during the move is not one that it missed.
     */
    void takeOver(Consumer<String> listener) {
        onRecorded = listener;
        began = null;
        last = recorded(shared, key);
        next = schedule.next(last, started);
    }

    /** Forgets a request, as another node fires. */
    void withdraw() {
        requested = false;
    }

    /** Follows another schedule from now on. A firing that is in progress goes on. */
    void follow(Schedule other) {
        if (!other.equals(schedule)) {
            schedule = other;
            started = shared.environment.clock().instant();
            next = schedule.next(last, started);
        }
    }

    /** Asks for one more firing, to begin after any that is in progress. A backfill has only one, even if resumed. */
    void request() {
        requested = shared.environment.backfill().isEmpty() || last.isEmpty();
    }

    boolean allowsNudges() {
        return schedule.isDefault();
    }

    boolean isActive() {
        return began != null || requested;
    }

    /** Begins a firing if one is due, and says whether one is in progress. */
    boolean fire() {
        if (began == null && (requested || untilNext().filter(Duration::isZero).isPresent())) {
            began = shared.environment.clock().instant();
            requested = false;
        }
        return began != null;
    }

    /** How long until the schedule fires, if it is being followed. */
    Optional<Duration> untilNext() {
        if (!followed || shared.phase != Shared.Phase.SCHEDULED) {
            return Optional.empty();
        }
        Instant now = shared.environment.clock().instant();
        return next.map(time -> time.isAfter(now) ? Duration.between(now, time) : Duration.ZERO);
    }

    void completed() {
        if (began == null) {
            return;
        }
        last = Optional.of(began);
        next = schedule.next(last, started);
        began = null;
        if (schedule.remembersFirings()) {
            Commit commit = shared.repository.begin(0);
            commit.set(key, last.map(Instant::toString));
            shared.repository.submit(commit);
            onRecorded.accept(last.orElseThrow().toString());
        }
    }

    private static Optional<Instant> recorded(Shared shared, StateKey key) {
        return Optional.ofNullable(
                        shared.repository.state().of(key.owner(), key.table()).get(key.name()))
                .map(Instant::parse);
    }
}
