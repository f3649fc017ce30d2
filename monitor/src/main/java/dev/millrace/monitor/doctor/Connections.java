package dev.millrace.monitor.doctor;

import dev.millrace.api.Connectable;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.UnavailableException;
import dev.millrace.flow.InertContext;
import dev.millrace.flow.plan.Definition;
import dev.millrace.flow.plan.Factory;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ServicePlan;
import dev.millrace.flow.settings.Durations;
import dev.millrace.monitor.doctor.Trial.Verdict;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tries all that a flow needs outside. It makes only the components that are {@link Connectable}, with the services that
 * they name, and runs none. They are tried side by side, since each may have to wait out a time-out.
 */
public final class Connections {
    private static final int AT_ONCE = 32;

    private final Plan plan;
    private final ClassLoader extensions;
    private final Map<String, Object> services = new HashMap<>();
    private final Deque<AutoCloseable> made = new ArrayDeque<>();

    private Connections(Plan plan, ClassLoader extensions) {
        this.plan = plan;
        this.extensions = extensions;
    }

    /** Gives the results for services first. What has not answered when the patience ends has failed. */
    public static List<Trial> tryAll(Plan plan, ClassLoader extensions, Duration patience) throws InterruptedException {
        Connections flow = new Connections(plan, extensions);
        List<Attempts> all = new ArrayList<>();
        plan.services().stream()
                .filter(each -> Connectable.class.isAssignableFrom(each.type()))
                .forEach(
                        each -> all.add(new Attempts(each.path(), each.definition(), () -> flow.service(each.path()))));
        plan.processors().stream()
                .filter(each -> Connectable.class.isAssignableFrom(each.type()) && !each.disabled())
                .forEach(each -> all.add(
                        new Attempts(each.path(), each.definition(), () -> flow.make(each.path(), each.factory()))));
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE, work -> {
            Thread thread = new Thread(work, "millrace-trial");
            thread.setDaemon(true);
            thread.setContextClassLoader(extensions);
            return thread;
        });
        all.forEach(threads::execute);
        threads.shutdown();
        boolean ended = threads.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
        List<Trial> results =
                all.stream().flatMap(each -> each.results(patience).stream()).toList();
        threads.shutdownNow();
        if (ended) {
            // Otherwise a close could wait for the very call that hangs.
            flow.closeAll();
        }
        return results;
    }

    private synchronized Object service(String path) {
        Object service = services.get(path);
        if (service == null) {
            ServicePlan named = plan.services().stream()
                    .filter(each -> each.path().equals(path))
                    .findFirst()
                    .orElseThrow();
            service = make(path, named.factory());
            services.put(path, service);
        }
        return service;
    }

    private synchronized Object make(String path, Factory factory) {
        Object instance = factory.create(new InertContext(path, extensions), this::service);
        if (instance instanceof AutoCloseable closeable) {
            made.push(closeable);
        }
        return instance;
    }

    private synchronized void closeAll() {
        for (AutoCloseable each : made) {
            try {
                each.close();
            } catch (Exception e) {
                // It has done no work, so there is nothing that a failed close could have lost.
            }
        }
    }

    /** The trials of one component. */
    private static final class Attempts implements Connectable.Trials, Runnable {
        private static final String ITSELF = "its connections";

        private final String path;
        private final Definition definition;
        private final Supplier<Object> component;
        private final List<Trial> results = new CopyOnWriteArrayList<>();
        private volatile @Nullable String pending = ITSELF;

        Attempts(String path, Definition definition, Supplier<Object> component) {
            this.definition = definition;
            this.path = path;
            this.component = component;
        }

        @Override
        public void run() {
            try {
                ((Connectable) component.get()).tryConnections(this);
            } catch (RuntimeException | LinkageError e) {
                note(ITSELF, Verdict.FAILED, describe(e));
            }
            pending = null;
        }

        @Override
        public void attempt(String target, Connectable.Trial trial) {
            pending = target;
            try {
                note(target, Verdict.OK, trial.run());
            } catch (Exception | LinkageError e) {
                note(target, Verdict.FAILED, describe(e));
            }
        }

        @Override
        public void skip(String setting, Expression value) {
            note("'" + setting + "'", Verdict.SKIPPED, "is known only when a FlowFile comes");
        }

        List<Trial> results(Duration patience) {
            String unanswered = pending;
            List<Trial> all = new ArrayList<>(results);
            if (unanswered != null) {
                all.add(new Trial(
                        path,
                        definition.redact(unanswered),
                        Verdict.FAILED,
                        "No answer came within " + Durations.format(patience) + "."));
            }
            return all;
        }

        private void note(String target, Verdict verdict, String detail) {
            results.add(new Trial(path, definition.redact(target), verdict, definition.redact(detail)));
        }

        private static String describe(Throwable fault) {
            boolean forUsers = fault instanceof UnavailableException || fault instanceof DataException;
            return forUsers ? String.valueOf(fault.getMessage()) : fault.toString();
        }
    }
}
