package dev.millrace.server.content;

import dev.millrace.api.settings.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a FlowFile's content. It has one of {@code text}, {@code bytes} and {@code table}. */
public record ContentPage(
        @Doc("The size of the whole content, in bytes.") long size,

        @Doc("Where this page starts: a byte, or for a table a row.")
        long offset,

        @Doc("The offset of the next page. The last page has none.") @Nullable
        Long next,

        @Doc("The format that the content seems to have, if a table can show it.") @Nullable
        TableFormat format,

        @Doc("The page as UTF-8.") @Nullable String text,
        byte @Nullable [] bytes,
        @Nullable ContentTable table) {
    /** How content is shown. */
    public enum ContentForm {
        TEXT,
        BYTES,
        TABLE
    }

    /** The formats that a table can show. */
    public enum TableFormat {
        CSV,
        JSON,
        AVRO,
        PARQUET
    }

    /** Records, with their values as text. */
    public record ContentTable(
            List<TableColumn> columns,
            List<TableRow> rows,

            @Doc("Why the rest of the content cannot be read.") @Nullable
            String problem) {}

    /** A field of the records. */
    public record TableColumn(String name, String type) {}

    /** One record. A bad one has no values. */
    public record TableRow(
            @Doc("One for each column, or null. Each is cut at 2,000 characters.")
            List<@Nullable String> values,

            @Doc("Why the record cannot be read.") @Nullable String problem) {}
}
