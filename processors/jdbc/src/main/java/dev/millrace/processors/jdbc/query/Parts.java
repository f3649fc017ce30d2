package dev.millrace.processors.jdbc.query;

import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.processors.jdbc.sql.Fragments;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of one query into FlowFiles, and decides when they leave.
 *
 * <p>Invariant: a result counts only when the main transaction commits, which also moves the watermark or consumes the
 * input. The first parts ride in that transaction. Further ones wait in a bin, and the main commit notes that the bin is
 * to be released. After a crash, a bin with that note is released and one without is dropped, so all of a result leaves
 * or none of it.
 *
 * <p>With {@code output-batch}, parts leave in commits of their own. The first notes the result as unfinished and the
 * main commit clears the note. After a crash the query runs again, and its parts name the try that they replace.
 */
final class Parts implements AutoCloseable {
    private static final String SUCCESS = "success";
    private static final String BIN = "result/";
    private static final String RELEASE = "release/";
    private static final String UNFINISHED = "unfinished/";
    private static final List<String> OF_OTHER_WHOLES =
            List.of(Fragments.COUNT, Fragments.LAST, Fragments.REPLACES, Fragments.RESULT);
    private static final int IN_MEMORY = 1000;
    private static final long ROOM_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Context context;
    private final Transaction main;
    private final Optional<FlowFile> input;
    private final Fetching settings;
    private final RecordWriter writer;
    private final String id = UUID.randomUUID().toString();
    private final String unfinishedKey;
    private final Optional<String> replaced;
    private final List<FlowFile> inMain = new ArrayList<>();
    private final List<FlowFile> inSide = new ArrayList<>();
    private @Nullable Transaction side;
    private long count;
    private long rows;
    private boolean committed;

    Parts(Context context, Transaction main, Optional<FlowFile> input, Fetching settings, RecordWriter writer) {
        this.context = context;
        this.main = main;
        this.input = input;
        this.settings = settings;
        this.writer = writer;
        this.unfinishedKey =
                UNFINISHED + input.map(flowFile -> flowFile.id().toString()).orElse("");
        this.replaced = main.state().get(unfinishedKey);
    }

    /**
     * Writes a result set as one part or more, even if it is empty.
     *
     * @param described gives the attributes of a part with that many rows
     */
    void write(ResultRows result, LongFunction<Map<String, String>> described) throws SQLException, IOException {
        Expression.Scope scope = input.map(Expression.Scope::of).orElse(Expression.Scope.of(Map.of()));
        do {
            Transaction transaction = transactionForNextPart();
            RecordOutput output = new RecordOutput(writer, result.schema(), scope, transaction);
            result.copyTo(output, settings.maxRows() == 0 ? Long.MAX_VALUE : settings.maxRows());
            Content content = output.finish();
            FlowFile part = input.isPresent() ? transaction.fork(input.get(), content) : named(transaction, content);
            part = numbered(part.with(output.attributes()).with(described.apply(output.count())));
            (side == null ? inMain : inSide).add(part);
            rows += output.count();
            count++;
        } while (result.hasRow());
    }

    /** A result that has no input to take its name from. */
    static FlowFile named(Transaction transaction, Content content) {
        FlowFile result = transaction.create(Map.of("path", "./"), content);
        return result.with("filename", result.id().toString());
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Makes the result count, together with all else that the main transaction holds. */
    void commit(Map<String, String> totals) {
        Map<String, String> added = new HashMap<>(totals);
        List<FlowFile> last = side == null ? inMain : inSide;
        if (settings.maxRows() > 0 && count > 0) {
            last.set(last.size() - 1, last.get(last.size() - 1).with(Fragments.LAST, "true"));
            if (count > 1) {
                added.put(Fragments.RESULT, id);
            }
            if (!settings.sendsEarly()) {
                added.put(Fragments.COUNT, Long.toString(count));
            }
        }
        boolean binned = side != null && !settings.sendsEarly();
        flush(added);
        inMain.forEach(part -> main.route(received(main, part.with(added)), SUCCESS));
        if (binned) {
            added.forEach((name, value) -> main.state().put(RELEASE + id + "/" + name, value));
        }
        forget();
        main.count("rows", rows);
        main.commit();
        committed = true;
        if (binned) {
            settle(context, id);
        }
    }

    /** Notes that no further try will follow, so none needs to name this one. */
    void forget() {
        if (replaced.isPresent() || settings.sendsEarly()) {
            main.state().remove(unfinishedKey);
        }
    }

    @Override
    public void close() {
        if (side != null) {
            side.close();
        }
        if (!committed && !settings.sendsEarly() && count > IN_MEMORY) {
            settle(context, id);
        }
    }

    /** Releases or drops what a crash left in bins. */
    static void recover(Context context) {
        List<String> bins;
        try (Transaction transaction = context.begin()) {
            bins = List.copyOf(transaction.bins().keySet());
        }
        bins.forEach(bin -> settle(context, bin.substring(BIN.length())));
    }

    private static void settle(Context context, String id) {
        String prefix = RELEASE + id + "/";
        boolean more = true;
        while (more) {
            try (Transaction transaction = context.begin()) {
                Map<String, String> added = new HashMap<>();
                transaction
                        .state()
                        .withPrefix(prefix)
                        .forEach((key, value) -> added.put(key.substring(prefix.length()), value));
                Transaction.Bin bin = transaction.bins().get(BIN + id);
                List<FlowFile> parts = transaction.takeHeld(BIN + id, IN_MEMORY);
                if (added.isEmpty()) {
                    parts.forEach(transaction::drop);
                } else {
                    parts.forEach(part -> transaction.route(part.with(added), SUCCESS));
                }
                more = bin != null && bin.count() > parts.size();
                if (!more) {
                    added.keySet().forEach(name -> transaction.state().remove(prefix + name));
                }
                transaction.commit();
            }
        }
    }

    private Transaction transactionForNextPart() {
        if (!settings.sendsEarly() && count < IN_MEMORY) {
            return main;
        }
        if (inSide.size() >= (settings.sendsEarly() ? Math.min(settings.outputBatch(), IN_MEMORY) : IN_MEMORY)) {
            flush(Map.of(Fragments.RESULT, id));
            awaitRoom();
        }
        if (side == null) {
            side = context.begin();
        }
        return side;
    }

    private void flush(Map<String, String> added) {
        Transaction transaction = side;
        if (transaction == null) {
            return;
        }
        for (FlowFile part : inSide) {
            if (settings.sendsEarly()) {
                transaction.route(received(transaction, part.with(added)), SUCCESS);
            } else {
                transaction.hold(received(transaction, part), BIN + id);
            }
        }
        if (settings.sendsEarly()) {
            transaction.state().put(unfinishedKey, id);
        }
        transaction.commit();
        inSide.clear();
        side = null;
    }

    private void awaitRoom() {
        while (settings.sendsEarly() && !context.hasRoom()) {
            if (context.isStopping() || Thread.currentThread().isInterrupted()) {
                throw new Stopped();
            }
            LockSupport.parkNanos(ROOM_CHECK_NANOS);
        }
    }

    private FlowFile numbered(FlowFile part) {
        if (settings.maxRows() == 0) {
            return part;
        }
        Map<String, String> attributes = new HashMap<>(part.attributes());
        OF_OTHER_WHOLES.forEach(attributes::remove);
        attributes.put(Fragments.IDENTIFIER, id);
        attributes.put(Fragments.INDEX, Long.toString(count));
        replaced.ifPresent(earlier -> attributes.put(Fragments.REPLACES, earlier));
        return part.withOnly(attributes);
    }

    private FlowFile received(Transaction transaction, FlowFile part) {
        transaction.received(part, settings.database().address());
        return part;
    }
}
