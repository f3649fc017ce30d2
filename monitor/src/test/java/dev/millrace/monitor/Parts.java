package dev.millrace.monitor;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Reading;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.delivery.Kerberos;
import dev.millrace.delivery.limit.AdaptiveLimit;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Processors from which incidents are staged. */
public final class Parts {
    private Parts() {}

    /** Brings so many FlowFiles each time that it is started, each with a small one for {@code crumbs}. */
    @Processor(relationships = {"success", "crumbs"})
    public static final class Feed implements Source {
        public record Settings(
                @Doc("How many.") int count,
                @Doc("How large.") @Default("100 B") DataSize size) {}

        private final Settings settings;
        private final Context context;
        private volatile int made;

        public Feed(Settings settings, Context context) {
            this.settings = settings;
            this.context = context;
            context.observe(() -> Optional.of(new Reading.Lag(settings.count() - made, Reading.Lag.Unit.FILES)));
        }

        @Override
        public Poll poll() {
            if (made == settings.count()) {
                return Poll.DONE;
            }
            try (Transaction transaction = context.begin()) {
                transaction.route(
                        transaction.create(
                                Map.of(),
                                transaction.content(
                                        new byte[(int) settings.size().bytes()])),
                        "success");
                if (context.isWired("crumbs")) {
                    transaction.route(transaction.create(Map.of(), transaction.content(new byte[100])), "crumbs");
                }
                transaction.commit();
            }
            made++;
            return Poll.MORE;
        }
    }

    /** A step. */
    @Processor
    public record Work(Settings settings) implements Step {
        public enum Kind {
            PASS,
            COPY,
            SLOW,
            FAIL,
            DROP
        }

        public record Settings(@Doc("What it does.") Kind kind) {}

        @Override
        public void apply(FlowFile input, Outputs outputs) throws IOException {
            switch (settings.kind()) {
                case PASS -> outputs.route(input, "success");
                case COPY -> {
                    try (InputStream in = input.content().open()) {
                        outputs.route(input.withContent(outputs.content(in.readAllBytes())), "success");
                    }
                }
                case SLOW -> {
                    LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
                    outputs.route(input, "success");
                }
                case FAIL -> throw new DataException("It has no header.");
                case DROP -> outputs.count("seen", 1);
            }
        }
    }

    /** Delivers to a destination that has a limit. */
    @Processor
    public static final class Outlet implements Task, Connectable {
        public record Settings(
                @Doc("How long a write takes.") @Default("0s")
                Duration latency,

                @Doc("Whether the destination is down.") @Default("false")
                boolean down,

                @Doc("Who writes.") Optional<Kerberos> kerberos) {}

        private final Settings settings;
        private final Context context;
        private final AdaptiveLimit.Writer limit;

        public Outlet(Settings settings, Context context) {
            this.settings = settings;
            this.context = context;
            this.limit = AdaptiveLimit.join(context, "the warehouse", 4, "Buy more shelves.");
        }

        @Override
        public void tryConnections(Trials trials) {
            trials.attempt("the warehouse", () -> {
                write();
                return "answers";
            });
        }

        @Override
        public void run() throws InterruptedException {
            try (Transaction transaction = context.begin()) {
                for (FlowFile flowFile : transaction.take(5, Long.MAX_VALUE)) {
                    try (AdaptiveLimit.Permit permit =
                            limit.acquire(() -> false).orElseThrow()) {
                        write();
                        permit.succeeded(1);
                    }
                    transaction.sent(flowFile, "warehouse://here");
                    transaction.route(flowFile, "success");
                }
                transaction.commit();
            }
        }

        private void write() throws InterruptedException {
            settings.kerberos().ifPresent(Kerberos::subject);
            if (settings.down()) {
                throw new UnavailableException("The warehouse is <closed>.");
            }
            Thread.sleep(settings.latency().toMillis());
        }
    }
}
