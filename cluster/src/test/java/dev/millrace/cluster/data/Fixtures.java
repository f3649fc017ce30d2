package dev.millrace.cluster.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Guarantee;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Processors whose work a test can see and steer. They meet the test in a {@link World} that the flow names. */
public final class Fixtures {
    static final Map<String, World> WORLDS = new ConcurrentHashMap<>();

    private Fixtures() {}

    /** What lies outside the cluster. */
    static final class World {
        final AtomicInteger available = new AtomicInteger();

        /** What keyed sinks have written, in order. */
        final List<Written> written = Collections.synchronizedList(new ArrayList<>());

        /** The nodes whose keyed sinks are stuck. */
        final Set<String> stuck = ConcurrentHashMap.newKeySet();

        List<Written> written() {
            return List.copyOf(written);
        }
    }

    record Written(String node, String text, String key) {}

    public record Place(
            @Doc("The world's name.") String world,
            @Doc("The node's name.") String node) {
        World find() {
            return Objects.requireNonNull(WORLDS.get(world));
        }
    }

    /** Takes the numbers that are available, each as a FlowFile with one of seven keys. */
    @Processor(every = "20ms", oneNode = true, redoable = true)
    public record Count(Place place, Context context) implements Source {
        @Override
        public Poll poll() {
            try (Transaction transaction = context.begin()) {
                int next = Integer.parseInt(transaction.state().get("next").orElse("0"));
                int end = Math.min(next + 20, place.find().available.get());
                for (; next < end; next++) {
                    Content text = transaction.content((context.path() + " " + next).getBytes(UTF_8));
                    transaction.route(transaction.create(Map.of("key", "k" + next % 7), text), "success");
                    transaction.state().put("next", Integer.toString(next + 1));
                }
                transaction.commit();
                return next < place.find().available.get() ? Poll.MORE : Poll.DONE;
            }
        }
    }

    @Processor
    public static final class Pass implements Step {
        @Override
        public void apply(FlowFile input, Outputs outputs) {
            outputs.route(input, "success");
        }
    }

    /** Counts each text in its own commit, as a sink that writes exactly once does. */
    @Processor(relationships = {})
    public static final class Book implements Task {
        private final Context context;

        public Book(Context context) {
            this.context = context;
        }

        @Override
        public void run() throws IOException {
            try (Transaction transaction = context.begin()) {
                for (FlowFile input : transaction.take(50, Long.MAX_VALUE)) {
                    String text = text(input);
                    transaction.state().put(text, transaction.state().get(text).orElse("") + "+");
                    transaction.drop(input);
                }
                transaction.commit();
            }
        }
    }

    /** Holds FlowFiles until it has ten of a key, as a merge does. */
    @Processor
    public static final class Gather implements Task {
        private final Context context;

        public Gather(Context context) {
            this.context = context;
        }

        @Override
        public void run() {
            try (Transaction transaction = context.begin()) {
                transaction
                        .take(50, Long.MAX_VALUE)
                        .forEach(input -> transaction.hold(input, "" + input.attribute("key")));
                transaction.commit();
            }
            try (Transaction transaction = context.begin()) {
                transaction
                        .bins()
                        .forEach((key, bin) ->
                                transaction.route(transaction.takeHeld(key, (int) (bin.count() / 10 * 10)), "success"));
                transaction.commit();
            }
        }
    }

    /** Writes to the world before it commits, so a crash repeats what it has written. */
    @Processor(
            relationships = {},
            guarantee = Guarantee.EACH_KEY_ONCE)
    public record Upsert(Place place, Context context) implements Task {
        @Override
        public void run() throws IOException {
            if (place.find().stuck.contains(place.node())) {
                return;
            }
            try (Transaction transaction = context.begin()) {
                for (FlowFile input : transaction.take(50, Long.MAX_VALUE)) {
                    place.find().written.add(new Written(place.node(), text(input), "" + input.attribute("key")));
                    transaction.drop(input);
                }
                transaction.commit();
            }
        }
    }

    private static String text(FlowFile flowFile) throws IOException {
        try (InputStream in = flowFile.content().open()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
