package dev.millrace.processors.files.text;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LineBlock;
import dev.millrace.api.Transaction;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Makes FlowFiles of a file's lines, from a mark on. The caller stores {@link #mark()} in the same transaction, and
 * makes a new reader if that does not commit. A read that throws has routed nothing.
 */
public final class BlockReader {
    private final LineScanner scanner;
    private final Window window;
    private final TextFormat format;
    private final @Nullable EventCutter cutter;

    /** What the present end of the file is known to end. */
    public enum Ending {
        NOTHING,
        EVENT,
        EVERYTHING
    }

    /** How a read went. */
    public enum Progress {
        /** A FlowFile was routed, and there may be more. */
        ROUTED,
        /** What is left is an event that may get more lines. */
        OPEN_EVENT,
        /** What is left is part of a line. */
        OPEN_LINE,
        /** Nothing is left. */
        END
    }

    /** @throws FileChangedException if the file does not have the mark */
    public BlockReader(FileBytes file, Mark mark, TextFormat format, Events events) throws IOException {
        this.format = format;
        scanner = new LineScanner(file, mark, format);
        window = scanner.window();
        cutter = events.equals(Events.PLAIN_LINES) ? null : new EventCutter(scanner, events, format);
    }

    public Mark mark() {
        return window.mark();
    }

    /** The bytes that the mark's head describes. */
    public byte[] head() {
        return window.head();
    }

    public long offset() {
        return window.offset();
    }

    /** Routes the next block to {@code success}, or the next line alone to {@code failure}. */
    public Progress read(Transaction transaction, Origin origin, Ending ending) throws IOException {
        LineScanner.Found found = scanner.next(ending == Ending.EVERYTHING);
        if (found instanceof LineScanner.Run run) {
            return cutter == null
                    ? routeLines(transaction, origin, run.end())
                    : routeEvents(transaction, origin, ending, cutter, run.end());
        }
        if (found instanceof LineScanner.Nothing) {
            return window.length() == 0 ? Progress.END : Progress.OPEN_LINE;
        }
        String cause = found instanceof LineScanner.Undecodable bad
                ? origin.path() + " is not valid " + format.charset() + " at byte offset " + bad.offset()
                        + ". Set 'charset' to the file's own, or 'bad-bytes' to 'replace'."
                : "The line at byte offset " + window.offset() + " of " + origin.path() + " is longer than "
                        + format.maxLineSize() + ". Raise 'max-line-size' if such lines are expected.";
        ContentWriter line = transaction.write();
        long start = window.offset();
        scanner.copyLine(line);
        transaction.fail(create(transaction, origin, line.finish(), start), cause);
        return Progress.ROUTED;
    }

    private Progress routeLines(Transaction transaction, Origin origin, int end) throws IOException {
        Encoding.Text text = scanner.encoding().convert(window.buffer(), window.start(), end);
        ContentWriter content = transaction.write();
        content.write(text.bytes(), text.offset(), text.length());
        transaction.count("lines", Bytes.countLines(text.bytes(), text.offset(), text.offset() + text.length()));
        return route(transaction, origin, content.finish(), end);
    }

    private Progress routeEvents(Transaction transaction, Origin origin, Ending ending, EventCutter events, int runEnd)
            throws IOException {
        LineBlock block = transaction.writeLines(origin.attributes());
        int end = runEnd;
        while (true) {
            // A line that goes to failure ends the event before it.
            boolean cutShort = scanner.encoding().firstLineEnd(window.buffer(), end, window.end()) >= 0
                    || window.end() - end > format.maxLineSize().bytes();
            boolean closed = cutShort || (window.atEnd() && ending != Ending.NOTHING);
            int written = events.cut(end, closed, block, origin.attributes());
            if (written > window.start()) {
                transaction.count("lines", Bytes.countLines(window.buffer(), window.start(), written));
                return route(transaction, origin, block.finish(), written);
            }
            // One event fills the window. Look further, as long as that shows more.
            int known = end - window.start();
            boolean wasAtEnd = window.atEnd();
            window.fill(Math.max(LineScanner.BLOCK, 2 * window.length()));
            if (!(scanner.next(ending == Ending.EVERYTHING) instanceof LineScanner.Run longer)) {
                throw new FileChangedException();
            }
            end = longer.end();
            if (wasAtEnd && end - window.start() == known) {
                block.finish();
                return Progress.OPEN_EVENT;
            }
        }
    }

    private Progress route(Transaction transaction, Origin origin, Content content, int end) {
        long start = window.offset();
        window.consumeTo(end);
        transaction.route(create(transaction, origin, content, start), "success");
        return Progress.ROUTED;
    }

    /** A FlowFile of what was consumed since an offset. */
    private FlowFile create(Transaction transaction, Origin origin, Content content, long start) {
        FlowFile flowFile = transaction.create(origin.attributes(), content);
        transaction.received(flowFile, origin.address(), start, window.offset() - start);
        return flowFile;
    }
}
