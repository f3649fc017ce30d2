package dev.millrace.engine.run;

import dev.millrace.api.DataException;
import dev.millrace.api.Source;
import dev.millrace.flow.plan.ProcessorPlan;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** Polls a source while it is firing and back pressure allows. */
final class SourceNode extends WorkerNode {
    private static final long SOON = Duration.ofMillis(25).toNanos();

    private static final Duration RESERVE_RECHECK = Duration.ofMillis(250);
    private static final int LOOKS_FOR_INPUT = 3;

    private final AtomicBoolean nudged = new AtomicBoolean();

    SourceNode(Shared shared, ProcessorPlan plan, Position position, Tally totals) {
        super(shared, plan, position, totals);
    }

    void nudge() {
        nudged.set(true);
        signal();
    }

    /** A source that back pressure holds is not waiting: if nothing else can move, neither will it. */
    @Override
    boolean isWaiting() {
        return !hasGivenUp()
                && (super.isWaiting() || (!plan.disabled() && firings().isActive() && room() > 0));
    }

    @Override
    boolean hasWorkLeft() {
        return super.hasWorkLeft() || (!isOutOfService() && firings().isActive() && room() > 0);
    }

    /** A batch job takes what is there now, so it waits out an outage but not for a folder that does not exist. */
    @Override
    boolean givesUpOn(Throwable error) {
        boolean lasting = Trouble.isAbsence(error)
                || (error instanceof DataException
                        && shared.environment.backfill().isPresent());
        return !shared.environment.scheduled() && trouble.failures() >= LOOKS_FOR_INPUT && lasting;
    }

    @Override
    void advanceWork() {
        if (running > 0 || shared.isStopping()) {
            return;
        }
        if (shared.phase == Shared.Phase.SCHEDULED
                && position.once().isEmpty()
                && (takeWake() || (nudged.getAndSet(false) && firings().allowsNudges()))) {
            firings().request();
            pauseFor(0);
        }
        if (room() == 0 || isPaused() || !isFiring()) {
            return;
        }
        if (shared.reserve.isReached()) {
            sleep(RESERVE_RECHECK);
            return;
        }
        AtomicReference<Source.Poll> result = new AtomicReference<>(Source.Poll.DONE);
        startWork(
                () -> result.set(((Source) worker()).poll()),
                progressed -> polled(Objects.requireNonNull(result.get()), progressed));
    }

    private void polled(Source.Poll result, boolean progressed) {
        if (result == Source.Poll.SOON) {
            pauseFor(SOON);
        } else if (result == Source.Poll.MORE || progressed) {
            pauseFor(0);
        }
        if (result == Source.Poll.DONE) {
            completeFiring();
            if (!progressed && firings().untilNext().filter(Duration::isZero).isPresent()) {
                pauseLonger();
            }
        }
    }

    private Firings firings() {
        return Objects.requireNonNull(firings, "A source always has a schedule.");
    }
}
