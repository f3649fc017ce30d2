package dev.millrace.engine.run;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.store.Repository;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What all the processors of a running flow have in common. */
final class Shared {
    final Environment environment;
    final Repository repository;
    final Reserve reserve;
    final Dispatcher dispatcher;
    final Goals goals;
    final Taps taps = new Taps();

    /** Completes with the cause when the storage or the engine itself has failed. */
    final CompletableFuture<Throwable> failure;

    /** Replaced processors whose last call has not ended, by path. Their successors wait for them. */
    final Map<String, Node> lingering = new ConcurrentHashMap<>();

    /** Called on the dispatcher's thread whenever a processor may have fallen idle. */
    final Runnable settled;

    volatile Phase phase;

    /** It is set before any processor is made, and only in a cluster. */
    @Nullable
    Membership membership;

    /** Sources take nothing more, and the node gives its roles to others. */
    volatile boolean handingOver;

    enum Phase {
        /** Sources follow their schedules. */
        SCHEDULED,
        /** Sources fire only when asked. */
        ON_REQUEST,
        /** Sources have stopped, and the rest get a moment to empty the queues. */
        DRAINING,
        /** No more work starts. */
        STOPPING
    }

    Shared(Environment environment, Repository repository, Reserve reserve) {
        this.reserve = reserve;
        this.environment = environment;
        this.repository = repository;
        this.dispatcher = new Dispatcher(environment.cores(), environment.extensions());
        this.failure = dispatcher.fault().applyToEither(repository.failure(), Function.identity());
        this.goals = new Goals(dispatcher, failure);
        this.settled = goals::check;
        this.phase = restingPhase();
    }

    Phase restingPhase() {
        return environment.scheduled() ? Phase.SCHEDULED : Phase.ON_REQUEST;
    }

    boolean isStopping() {
        return phase.compareTo(Phase.DRAINING) >= 0;
    }

    void requireRunning() {
        if (failure.isDone() || !repository.isRunning()) {
            throw new RefusedException("The data folder is failing, so nothing can be changed now. The log says why.");
        }
    }
}
