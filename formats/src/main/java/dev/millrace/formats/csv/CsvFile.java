package dev.millrace.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DataException;
import dev.millrace.api.record.RawRecord;
import dev.millrace.api.record.RecordInput;
import dev.millrace.formats.text.Window;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over a CSV file: finds its separator and header, and steps through the lines that are records. */
final class CsvFile implements Closeable {
    private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");

    final Window window;
    final CsvScanner cells;

    private final CSVReader.Settings settings;
    private final byte @Nullable [] nullText;
    private List<String> first = List.of();
    private byte[] header = {};
    private long firstLine;

    CsvFile(CSVReader.Settings settings, RecordInput input) throws IOException {
        this.settings = settings;
        this.nullText = settings.nullText().map(text -> text.getBytes(UTF_8)).orElse(null);
        this.window = new Window(input, settings.charset(), settings.maxRecordSize());
        this.cells = new CsvScanner(window, settings, settings.trim());
    }

    /** Reads up to the first record. The test says whether the cells of the first line are a header. */
    void begin(Predicate<List<String>> isHeader, boolean hasOneColumn) throws IOException {
        settings.separator().ifPresent(separator -> cells.separateBy(separator.text()));
        for (int line = 0; line < settings.skipLines(); line++) {
            cells.skipLine();
        }
        if (!next()) {
            return;
        }
        String hint = new String(window.bytes(), window.start(), Math.min(8, cells.end() - window.start()), UTF_8);
        if (hint.matches("sep=.\\R")) { // Excel reads this, so some exporters write it
            cells.separateBy(settings.separator().map(Token::text).orElse(hint.substring(4, 5)));
            cells.skipLine();
        } else if (settings.separator().isEmpty() && !hasOneColumn) {
            cells.separateBy(likeliestSeparator());
        } else {
            cells.unread();
        }
        if (next()) {
            readFirstLine(isHeader);
        }
    }

    boolean hasHeader() {
        return header.length > 0;
    }

    /** The cells of the header or, with none, of the first record. */
    List<String> firstCells() {
        return first;
    }

    /** The cells of the current record. One that is not text is empty. */
    List<String> texts() {
        return IntStream.range(0, cells.count())
                .mapToObj(
                        cell -> Objects.requireNonNullElse(cells.text(cell), "").strip())
                .toList();
    }

    long firstLine() {
        return firstLine;
    }

    /** Moves to the next record, past empty lines and the repeated headers of files that were joined. */
    boolean next() throws IOException {
        while (cells.next()) {
            if (cells.fault() != null || !(isEmpty() || repeatsHeader())) {
                return true;
            }
        }
        return false;
    }

    /** Whether the record has this many values, not counting empty ones at its end. */
    boolean hasWidth(int width) {
        int count = cells.count();
        while (count > width && cells.start(count - 1) == cells.end(count - 1)) {
            count--;
        }
        return count == width;
    }

    boolean isNull(int cell) {
        return cell >= cells.count()
                || (settings.emptyIsNull() && cells.start(cell) == cells.end(cell))
                || (nullText != null
                        && !cells.isQuoted(cell)
                        && Arrays.equals(
                                window.bytes(), cells.start(cell), cells.end(cell), nullText, 0, nullText.length));
    }

    RawRecord raw() {
        String before = "\n".repeat(settings.skipLines()) + new String(header, UTF_8);
        return window.raw(before.getBytes(UTF_8), cells.end());
    }

    @Override
    public void close() throws IOException {
        window.close();
    }

    private String likeliestSeparator() throws IOException {
        String best = USUAL_SEPARATORS.get(0);
        int most = 1;
        for (String candidate : USUAL_SEPARATORS) {
            cells.separateBy(candidate);
            if (cells.next() && cells.count() > most) {
                most = cells.count();
                best = candidate;
            }
        }
        return best;
    }

    private void readFirstLine(Predicate<List<String>> isHeader) {
        List<String> texts = texts();
        boolean isText = IntStream.range(0, cells.count()).allMatch(cell -> cells.text(cell) != null);
        String fault = isText ? cells.fault() : "It is not UTF-8. Set 'charset'.";
        first = texts;
        firstLine = window.line();
        if (!isHeader.test(texts)) {
            cells.unread();
        } else if (fault != null) {
            throw new DataException("The header on line " + firstLine + " cannot be read. " + fault);
        } else {
            header = Arrays.copyOfRange(window.bytes(), window.start(), cells.end());
        }
    }

    private boolean isEmpty() {
        for (int cell = 0; cell < cells.count(); cell++) {
            if (cells.start(cell) < cells.end(cell) || cells.isQuoted(cell)) {
                return false;
            }
        }
        return cells.count() == 1 || settings.skipEmptyRows();
    }

    private boolean repeatsHeader() {
        return cells.end() - window.start() == header.length
                && cells.count() > 1
                && Arrays.equals(window.bytes(), window.start(), cells.end(), header, 0, header.length);
    }
}
