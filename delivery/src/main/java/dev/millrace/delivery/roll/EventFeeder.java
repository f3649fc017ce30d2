package dev.millrace.delivery.roll;

import dev.millrace.api.Content;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LineBlock;
import dev.millrace.api.Lines;
import dev.millrace.api.Transaction;
import dev.millrace.delivery.encoding.Encoder;
import dev.millrace.delivery.encoding.Encoding;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes lines and events. A FlowFile is dropped in the commit that records its bytes as synced. If a round ends in the
 * middle of one, it is held with how far it got: in bytes if it is plain, and in events if it is framed.
 */
final class EventFeeder implements Feeder {
    private static final byte[] NEWLINE = {'\n'};

    private final Drafts<Events> drafts;
    private final Naming naming;
    private final Encoding encoding;
    private final Draft.Opener<Events> opener;
    private final byte[] block = new byte[256 << 10];

    EventFeeder(Drafts<Events> drafts, Naming naming, Encoding encoding) {
        this.drafts = drafts;
        this.naming = naming;
        this.encoding = encoding;
        this.opener = (number, out) -> new Events(encoding.open(out));
    }

    @Override
    public void feed(Transaction transaction, Intake intake) throws IOException {
        List<FlowFile> batch = transaction.takeHeld(BACKLOG, Integer.MAX_VALUE);
        boolean resumed = !batch.isEmpty();
        if (!resumed && intake == Intake.ALL) {
            batch = transaction.take(BATCH_COUNT, BATCH_BYTES);
        }
        for (FlowFile flowFile : batch) {
            if (drafts.isRoundOver()) {
                transaction.hold(flowFile, BACKLOG);
                continue;
            }
            long done = 0;
            if (resumed) {
                done = transaction
                        .state()
                        .get(DONE + flowFile.id())
                        .map(Long::parseLong)
                        .orElse(0L);
                transaction.state().remove(DONE + flowFile.id());
            }
            new Pass(flowFile, transaction).write(done);
        }
    }

    /** The body of a file of events. */
    record Events(Encoder encoder) implements Body {
        @Override
        public boolean checkpoint(Transaction transaction) throws IOException {
            encoder.endBlock();
            return true;
        }

        @Override
        public void finish(Transaction transaction) throws IOException {
            encoder.finish();
        }
    }

    /** One FlowFile's way into its files. */
    private final class Pass {
        private final FlowFile flowFile;
        private final Transaction transaction;
        private final Set<Place> directories = new LinkedHashSet<>();
        private @Nullable Series latest;
        private @Nullable LineBlock refused;
        private String refusal = "";
        private long events;

        Pass(FlowFile flowFile, Transaction transaction) {
            this.flowFile = flowFile;
            this.transaction = transaction;
        }

        void write(long done) throws IOException {
            Content content = flowFile.content();
            OptionalLong stoppedAt;
            if (content.isFramed()) {
                stoppedAt = writeEvents(done);
            } else {
                Content rest = done == 0 ? content : content.slice(done, content.size() - done);
                Series series = seriesOf(flowFile.attributes());
                if (series == null) {
                    transaction.fail(done == 0 ? flowFile : flowFile.withContent(rest), refusal);
                    return;
                }
                stoppedAt = encoding.isPlainLines() ? copyLines(rest, series) : encodeLines(rest, series);
                stoppedAt = stoppedAt.isPresent() ? OptionalLong.of(done + stoppedAt.getAsLong()) : stoppedAt;
            }
            transaction.count("events", events);
            directories.forEach(directory -> transaction.sent(flowFile, directory.uri()));
            if (stoppedAt.isPresent()) {
                transaction.state().put(DONE + flowFile.id(), Long.toString(stoppedAt.getAsLong()));
                transaction.hold(flowFile, BACKLOG);
            } else {
                transaction.drop(flowFile);
            }
        }

        /** The hot path: blocks are copied as they are, and cut only where a file is full. */
        private OptionalLong copyLines(Content content, Series series) throws IOException {
            long position = 0;
            boolean inLine = false;
            try (InputStream in = content.open()) {
                for (int size; (size = in.readNBytes(block, 0, block.length)) > 0; position += size) {
                    for (int at = 0; at < size; at = copyUntilFull(series, block, at, size)) {
                        if (drafts.isRoundOver() && drafts.find(series) == null) {
                            return OptionalLong.of(position + at);
                        }
                    }
                    inLine = block[size - 1] != '\n';
                }
            }
            if (inLine) {
                copyUntilFull(series, NEWLINE, 0, 1);
            }
            return OptionalLong.empty();
        }

        private int copyUntilFull(Series series, byte[] bytes, int from, int to) throws IOException {
            Draft<Events> draft = writable(series);
            long before = draft.gauge.events();
            int end = draft.gauge.addLines(bytes, from, to);
            draft.body.encoder().copyLines(bytes, from, end - from);
            events += draft.gauge.events() - before;
            rollIfFull(draft);
            return end;
        }

        private OptionalLong encodeLines(Content content, Series series) throws IOException {
            Lines lines = content.lines(flowFile);
            for (long position = 0; position < content.size(); position += lines.byteLength() + lines.endingLength()) {
                if (drafts.isRoundOver()) {
                    return OptionalLong.of(position);
                }
                try {
                    if (!lines.next()) {
                        break;
                    }
                } catch (DataException e) {
                    Content rest = content.slice(position, content.size() - position);
                    transaction.fail(transaction.fork(flowFile, rest), String.valueOf(e.getMessage()));
                    break;
                }
                encode(series, lines);
            }
            return OptionalLong.empty();
        }

        @SuppressWarnings("ReferenceEquality") // a run of events shares one instance of its attributes
        private OptionalLong writeEvents(long done) throws IOException {
            Lines lines = flowFile.content().lines(flowFile);
            OptionalLong stoppedAt = OptionalLong.empty();
            Map<String, String> run = null;
            Series series = null;
            while (stoppedAt.isEmpty() && lines.next()) {
                if (lines.number() <= done) {
                    continue;
                }
                if (lines.attributes() != run) {
                    run = lines.attributes();
                    series = seriesOf(run);
                }
                if (series != null) {
                    encode(series, lines);
                } else {
                    refused =
                            Objects.requireNonNullElseGet(refused, () -> transaction.writeLines(flowFile.attributes()));
                    refused.appendCurrent(lines).endEvent(run);
                }
                stoppedAt = drafts.isRoundOver() ? OptionalLong.of(lines.number()) : stoppedAt;
            }
            if (refused != null) {
                transaction.fail(transaction.fork(flowFile, refused.finish()), refusal);
            }
            return stoppedAt;
        }

        private void encode(Series series, Lines lines) throws IOException {
            Draft<Events> draft = writable(series);
            draft.body.encoder().write(lines.buffer(), lines.offset(), lines.byteLength(), lines.attributes());
            draft.gauge.addEvent(lines.byteLength());
            events++;
            rollIfFull(draft);
        }

        /** Where events with these attributes go, or null if nowhere. The first cause of that is kept. */
        private @Nullable Series seriesOf(Map<String, String> attributes) throws IOException {
            try {
                return naming.seriesOf(scope(attributes), encoding.extension());
            } catch (DataException e) {
                refusal = refusal.isEmpty() ? String.valueOf(e.getMessage()) : refusal;
                return null;
            }
        }

        /** An event's own attributes, and the names that every FlowFile answers to, such as {@code uuid}. */
        private Expression.Scope scope(Map<String, String> attributes) {
            return new Expression.Scope() {
                @Override
                public @Nullable String get(String name) {
                    String value = attributes.get(name);
                    return value != null || flowFile.attributes().containsKey(name) ? value : flowFile.attribute(name);
                }

                @Override
                public Iterable<String> names() {
                    return attributes.keySet();
                }
            };
        }

        private Draft<Events> writable(Series series) throws IOException {
            if (!series.equals(latest)) {
                latest = series;
                directories.add(series.directory());
            }
            return drafts.writable(series, opener, transaction);
        }

        private void rollIfFull(Draft<Events> draft) throws IOException {
            if (draft.gauge.isFull()) {
                drafts.roll(draft, transaction);
            }
        }
    }
}
