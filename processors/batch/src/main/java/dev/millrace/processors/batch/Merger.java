package dev.millrace.processors.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.Workspace;
import dev.millrace.processors.batch.Bins.Bin;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/**
 * Gathers FlowFiles in durable bins, and makes one of each bin.
 *
 * <p>A FlowFile is held in the same commit that notes its bin in the state, and a bin's note is removed in the commit
 * that routes its result. So after a crash the state describes exactly what is held, and the bins are rebuilt from it.
 */
abstract class Merger implements Task {
    private static final String NOTE = "bin/";
    private static final int BATCH = 1000;

    /** What a FlowFile adds to a bin, and what it must have in common with the others there. */
    record Share(long count, String kind) {}

    /** Merged content, with the attributes that describe it. */
    record Merged(Content content, Map<String, String> attributes) {}

    private final Binning rules;
    private final Context context;
    private final boolean defragments;
    private final Map<Integer, Bin> unsaved = new HashMap<>();
    private Bins bins;

    Merger(Binning rules, Context context) {
        this.rules = rules;
        this.context = context;
        this.defragments = rules.strategy() == Binning.Strategy.DEFRAGMENT;
        this.bins = new Bins(rules, List.of(), bin -> {});
    }

    /** Looks at a FlowFile as it arrives. A {@link DataException} fails it alone. */
    abstract Share measure(FlowFile input) throws IOException;

    /** After a merge has failed, says which parts are to blame, and why. The rest are merged without them. */
    abstract Map<UUID, String> misfits(List<FlowFile> parts) throws IOException;

    /** Merges the parts, or throws a {@link DataException}. */
    abstract Merged merge(List<FlowFile> parts, Workspace workspace) throws IOException;

    /** The attributes that say why a bin was merged. */
    Map<String, String> describe(Bins.Reason reason) {
        return Map.of();
    }

    @Override
    public final void recover() {
        List<Bin> stored = new ArrayList<>();
        try (Transaction transaction = context.begin()) {
            transaction
                    .state()
                    .withPrefix(NOTE)
                    .forEach(
                            (key, text) -> stored.add(Bin.parse(Integer.parseInt(key.substring(NOTE.length())), text)));
        }
        unsaved.clear();
        bins = new Bins(rules, stored, bin -> unsaved.put(bin.slot(), bin));
        if (!stored.isEmpty()) {
            context.wakeAt(context.clock().instant());
        }
    }

    @Override
    public final void run() throws IOException {
        boolean inputWaits = bins.hasClosed() || gather();
        while (bins.hasClosed() && context.hasRoom() && !context.isStopping()) {
            mergeSome();
        }
        if (inputWaits || bins.hasClosed()) {
            context.wakeAt(context.clock().instant());
        }
        bins.nextExpiry().ifPresent(context::wakeAt);
    }

    @Override
    public final void finish() throws IOException {
        bins.flush();
        try (Transaction transaction = context.begin()) {
            save(transaction);
        }
        while (bins.hasClosed()) {
            mergeSome();
        }
    }

    /** Puts input into bins, and says whether more may wait. */
    private boolean gather() throws IOException {
        try (Transaction transaction = context.begin()) {
            Instant now = context.clock().instant();
            int taken = 0;
            List<FlowFile> inputs;
            do {
                inputs = transaction.take(BATCH, Long.MAX_VALUE);
                taken += inputs.size();
                for (FlowFile input : inputs) {
                    place(input, now, transaction);
                }
            } while (!inputs.isEmpty() && taken < BATCH);
            bins.review(!inputs.isEmpty(), now);
            save(transaction);
            return !inputs.isEmpty();
        }
    }

    private void save(Transaction transaction) {
        unsaved.forEach((slot, bin) -> transaction.state().put(NOTE + slot, bin.text()));
        unsaved.clear();
        transaction.commit();
    }

    private void place(FlowFile input, Instant now, Transaction transaction) throws IOException {
        try {
            Share share = measure(input);
            Optional<String> value = rules.groupBy().map(name -> input.attribute(name.evaluate(input)));
            long size = input.content().size();
            int slot = defragments
                    ? bins.add(token(value.orElseGet(() -> Pieces.id(input))), 1, size, Pieces.expected(input), now)
                    : bins.add(token(share.kind() + "\0" + value), share.count(), size, 0, now);
            transaction.hold(input, Integer.toString(slot));
        } catch (DataException e) {
            transaction.fail(input, String.valueOf(e.getMessage()));
        }
    }

    private void mergeSome() throws IOException {
        try (Transaction transaction = context.begin()) {
            for (int merged = 0; merged < BATCH && bins.hasClosed(); ) {
                Bin bin = bins.takeClosed().orElseThrow();
                List<FlowFile> parts = transaction.takeHeld(Integer.toString(bin.slot()), Integer.MAX_VALUE);
                transaction.state().remove(NOTE + bin.slot());
                merged += Math.max(1, parts.size());
                if (!parts.isEmpty()) {
                    complete(bin, parts, transaction);
                }
            }
            transaction.commit();
        }
    }

    private void complete(Bin bin, List<FlowFile> held, Transaction transaction) throws IOException {
        try {
            List<FlowFile> parts = defragments ? Pieces.inOrder(held) : held;
            send(bin, parts, merge(parts, transaction), transaction);
        } catch (DataException e) {
            // Without one of its fragments, a whole would be wrong.
            Map<UUID, String> misfits = defragments ? Map.of() : misfits(held);
            List<FlowFile> rest = new ArrayList<>();
            for (FlowFile part : held) {
                if (misfits.isEmpty() || misfits.containsKey(part.id())) {
                    transaction.fail(part, misfits.getOrDefault(part.id(), String.valueOf(e.getMessage())));
                } else {
                    rest.add(part);
                }
            }
            if (!rest.isEmpty()) {
                complete(bin, rest, transaction);
            }
        }
    }

    private void send(Bin bin, List<FlowFile> parts, Merged merged, Transaction transaction) {
        Map<String, String> attributes = rules.keepAttributes().of(parts);
        attributes.putAll(merged.attributes());
        attributes.put("merge.count", Integer.toString(parts.size()));
        attributes.putAll(describe(Objects.requireNonNull(bin.reason())));
        attributes.put(
                "merge.bin.age",
                Long.toString(Duration.between(bin.opened(), context.clock().instant())
                        .toMillis()));
        attributes.putIfAbsent("filename", UUID.randomUUID().toString());
        attributes.putIfAbsent("path", "./");
        FlowFile result = transaction.join(parts, attributes, merged.content());
        transaction.route(result, "merged");
        parts.forEach(
                part -> transaction.route(part.with("merge.uuid", result.id().toString()), "original"));
    }

    /** Attributes may be long, so the state holds only a digest of them. */
    private static String token(String group) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(group.getBytes(UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256.", e);
        }
    }
}
