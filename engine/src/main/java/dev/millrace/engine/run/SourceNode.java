package dev.millrace.engine.run;

import dev.millrace.api.DataException;
import dev.millrace.api.Source;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.flow.plan.ProcessorPlan;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Polls a source while it is firing and back pressure allows. */
final class SourceNode extends WorkerNode {
    private static final long SOON = Duration.ofMillis(25).toNanos();

    private static final Duration RESERVE_RECHECK = Duration.ofMillis(250);
    private static final int LOOKS_FOR_INPUT = 3;

    private final AtomicBoolean nudged = new AtomicBoolean();

    /** Only a run-once source in a cluster has one. */
    volatile @Nullable Keeper keeper;

    /** Closes the instance and makes another. */
    volatile Supplier<Object> maker = () -> {
        throw new IllegalStateException("The source has no instance.");
    };

    private volatile @Nullable Tenure tenure;

    /** The instance has run in a tenure that is over, and may still have files, sockets and positions of then. */
    private boolean stale;

    SourceNode(Shared shared, ProcessorPlan plan, Position position, Tally totals) {
        super(shared, plan, position, totals);
    }

    void nudge() {
        nudged.set(true);
        signal();
    }

    /** Whether any of its FlowFiles wait for a position to be published. */
    boolean hasStaged() {
        return outputs.values().stream().flatMap(List::stream).anyMatch(link -> link.hasStaged(plan.path()));
    }

    /** Whether it may take anything new. */
    boolean isAdmitted() {
        Keeper placed = keeper;
        Tenure own = tenure;
        return !shared.handingOver && (placed == null || (own != null && placed.admits(own)));
    }

    @Override
    boolean isAway() {
        Tenure own = tenure;
        return keeper != null && (own == null || own.hasEnded());
    }

    @Override
    @Nullable
    Tenure tenure() {
        return tenure;
    }

    @Override
    boolean settleIn() {
        Keeper placed = keeper;
        if (placed == null) {
            return true;
        }
        Tenure own = tenure;
        if (own != null && own.hasEnded() && running == 0) {
            tenure = null;
            stale = true;
        }
        Tenure offered = placed.tenure();
        if (stale) {
            renew(() -> attach(maker.get()), () -> stale = false);
        } else if (tenure == null && offered != null && !offered.hasEnded()) {
            tenure = offered;
            firings().takeOver(time -> offered.note(Firings.LAST_FIRING, time));
        } else if (placed.whereabouts() == Peers.Whereabouts.ELSEWHERE) {
            firings().withdraw();
        }
        return !isAway();
    }

    /** A source that back pressure holds is not waiting: if nothing else can move, neither will it. */
    @Override
    boolean isWaiting() {
        return !hasGivenUp()
                && !isAway()
                && !shared.handingOver
                && (super.isWaiting() || (!plan.disabled() && firings().isActive() && room() > 0));
    }

    @Override
    boolean hasWorkLeft() {
        Keeper placed = keeper;
        if (placed != null && isAway()) {
            return placed.whereabouts() != Peers.Whereabouts.ELSEWHERE
                    && placed.trouble.problem().isEmpty();
        }
        return super.hasWorkLeft()
                || hasStaged()
                || (!isOutOfService() && firings().isActive() && room() > 0);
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
        if (!isAdmitted()) {
            sleep(RESERVE_RECHECK);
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
