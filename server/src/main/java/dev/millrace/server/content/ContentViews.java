package dev.millrace.server.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.server.content.ContentPage.ContentForm;
import dev.millrace.server.content.ContentPage.TableFormat;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Raw;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows users' content a page at a time, inside JSON or as a download, so that no browser ever renders it. */
public final class ContentViews {
    private static final int USUAL_BYTES = 64 << 10;
    private static final int MOST_BYTES = 1 << 20;
    private static final int USUAL_ROWS = 100;
    private static final int MOST_ROWS = 1000;
    private static final int LONGEST_CHARACTER = 4;
    private static final int SNIFFED_BYTES = 64;

    private final Tables tables;

    /** The part of a request that says what to show. A request record implements it with these four components. */
    public interface Paging {
        String AS = "How to show the content.";
        String FORMAT = "The format of a table. Left out, it is taken from the first bytes and the attributes.";
        String OFFSET = "The first byte, or for a table the first row.";
        String LIMIT = "How many bytes (65,536, and at most 1,048,576) or rows (100, and at most 1,000).";

        ContentForm as();

        @Nullable
        TableFormat format();

        long offset();

        @Nullable
        Integer limit();
    }

    /** Tables are read by the record readers that a class loader has. */
    public ContentViews(ClassLoader extensions) {
        this.tables = new Tables(extensions);
    }

    public ContentPage page(Content content, Map<String, String> attributes, Paging paging) throws IOException {
        TableFormat seeming = formatOf(content, attributes).orElse(null);
        long offset = paging.offset();
        if (paging.as() == ContentForm.TABLE) {
            TableFormat format =
                    Optional.ofNullable(paging.format()).orElse(Objects.requireNonNullElse(seeming, TableFormat.CSV));
            return tables.page(content, attributes, format, offset, limit(paging, USUAL_ROWS, MOST_ROWS, "rows"));
        }
        int limit = limit(paging, USUAL_BYTES, MOST_BYTES, "bytes");
        if (paging.as() == ContentForm.BYTES) {
            byte[] read = read(content, offset, limit + 1);
            Long next = read.length > limit ? offset + limit : null;
            byte[] bytes = Arrays.copyOf(read, Math.min(limit, read.length));
            return new ContentPage(content.size(), offset, next, seeming, null, bytes, null);
        }
        // A page ends between two characters, and holds at least one.
        int length = Math.max(limit, LONGEST_CHARACTER);
        byte[] read = read(content, offset, length + 1);
        boolean last = read.length <= length;
        ByteBuffer bytes = ByteBuffer.wrap(read, 0, Math.min(length, read.length));
        CharBuffer text = CharBuffer.allocate(length);
        UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(bytes, text, last);
        Long next = last ? null : offset + bytes.position();
        return new ContentPage(
                content.size(), offset, next, seeming, text.flip().toString(), null, null);
    }

    /** All of the content, under its {@code filename} if it has one. */
    public static Raw download(Content content, Map<String, String> attributes, String otherName) {
        return Raw.download(attributes.getOrDefault("filename", otherName), out -> {
            try (InputStream in = content.open()) {
                in.transferTo(out);
            }
        });
    }

    private static int limit(Paging paging, int usual, int most, String unit) {
        int limit = Objects.requireNonNullElse(paging.limit(), usual);
        if (limit < 1 || limit > most) {
            throw ApiException.badField(
                    "limit", "'limit' must be from 1 to " + most + " " + unit + ", but is " + limit + ".");
        }
        return limit;
    }

    private static byte[] read(Content content, long offset, int length) throws IOException {
        if (offset >= content.size()) {
            return new byte[0];
        }
        boolean seekable = !content.isFramed();
        try (InputStream in = (seekable ? content.slice(offset, content.size() - offset) : content).open()) {
            in.skipNBytes(seekable ? 0 : offset);
            return in.readNBytes(length);
        } catch (EOFException framedContentIsShorterThanItsSize) {
            return new byte[0];
        }
    }

    private static Optional<TableFormat> formatOf(Content content, Map<String, String> attributes) throws IOException {
        String start = new String(read(content, 0, SNIFFED_BYTES), ISO_8859_1);
        if (start.startsWith("PAR1")) {
            return Optional.of(TableFormat.PARQUET);
        } else if (start.startsWith("Obj\1")) {
            return Optional.of(TableFormat.AVRO);
        } else if (start.replaceAll("\\s", "").matches("\\[?\\{\".*")) {
            return Optional.of(TableFormat.JSON);
        }
        return Stream.of("mime.type", "filename")
                .map(name -> attributes.getOrDefault(name, "").toLowerCase(Locale.ROOT))
                .filter(value -> value.endsWith("csv") || value.endsWith("tsv"))
                .map(value -> TableFormat.CSV)
                .findFirst();
    }
}
