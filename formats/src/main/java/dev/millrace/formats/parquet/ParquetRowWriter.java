package dev.millrace.formats.parquet;

import dev.millrace.api.record.Row;
import dev.millrace.api.record.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Gathers rows into row groups. It uses the layer of parquet-java that loads no Hadoop class. */
final class ParquetRowWriter implements RowWriter {
    private static final int RUN_BYTES = 512 << 10;

    /** The columns of the open row group. */
    private record Group(ColumnChunkPageWriteStore pages, ColumnChunk[] chunks) {}

    private final ParquetWriter.Settings settings;
    private final UnaryOperator<Row> mapper;
    private final Shredder shredder;
    private final Map<String, String> attributes;
    private final StreamFile out;
    private final ParquetFileWriter file;
    private @Nullable Group group;
    private long rowsInGroup;
    private long waitingBytes;
    private long encodedBytes;
    private boolean closed;

    ParquetRowWriter(
            ParquetWriter.Settings settings,
            UnaryOperator<Row> mapper,
            Shredder shredder,
            OutputStream out,
            Map<String, String> attributes)
            throws IOException {
        this.settings = settings;
        this.mapper = mapper;
        this.shredder = shredder;
        this.attributes = attributes;
        this.out = new StreamFile(out);
        this.file = new ParquetFileWriter(
                this.out,
                shredder.message(),
                ParquetFileWriter.Mode.CREATE,
                settings.rowGroupSize().bytes(),
                0,
                ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
                ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
                true);
        file.start();
    }

    @Override
    public void write(Row row) throws IOException {
        waitingBytes += shredder.prepare(mapper.apply(row));
        Group open = group != null ? group : startGroup();
        shredder.write(open.chunks());
        rowsInGroup++;
        long limit = settings.rowGroupSize().bytes();
        if (waitingBytes >= Math.min(RUN_BYTES, limit / 8)) {
            waitingBytes = 0;
            encodedBytes = 0;
            for (ColumnChunk chunk : open.chunks()) {
                chunk.encode();
                encodedBytes += chunk.size();
            }
            if (encodedBytes >= limit) {
                endGroup(open);
            }
        }
    }

    @Override
    public long size() {
        return out.getPos() + encodedBytes + waitingBytes;
    }

    @Override
    public Map<String, String> attributes() {
        return attributes;
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            if (group != null) {
                endGroup(group);
            }
            file.end(Map.of());
        }
    }

    private Group startGroup() {
        MessageType message = shredder.message();
        ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                Codecs.compressor(settings.compression()),
                message,
                HeapByteBufferAllocator.getInstance(),
                ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
                true);
        group = new Group(
                pages,
                message.getColumns().stream()
                        .map(column -> new ColumnChunk(column, dictionary -> store(column, dictionary, pages)))
                        .toArray(ColumnChunk[]::new));
        return group;
    }

    private ColumnWriteStore store(ColumnDescriptor column, boolean dictionary, ColumnChunkPageWriteStore pages) {
        MessageType alone = new MessageType("column", only(shredder.message(), List.of(column.getPath())));
        return ParquetProperties.builder()
                .withWriterVersion(ParquetProperties.WriterVersion.PARQUET_1_0) // Impala reads no delta encoding
                .withValuesWriterFactory(new DefaultV1ValuesWriterFactory()) // the default one is shared
                .withPageSize((int) settings.pageSize().bytes())
                .withMinRowCountForPageSizeCheck(1)
                .withMaxRowCountForPageSizeCheck(100)
                .withDictionaryEncoding(settings.dictionary() && dictionary)
                .withSizeStatisticsEnabled(false)
                .build()
                .newColumnWriteStore(alone, pages);
    }

    /** The field with which a path starts, without what lies off that path. */
    private static Type only(GroupType parent, List<String> path) {
        Type field = parent.getType(path.get(0));
        return field.isPrimitive()
                ? field
                : field.asGroupType().withNewFields(only(field.asGroupType(), path.subList(1, path.size())));
    }

    private void endGroup(Group open) throws IOException {
        file.startBlock(rowsInGroup);
        for (ColumnChunk chunk : open.chunks()) {
            chunk.finish();
        }
        open.pages().flushToFileWriter(file);
        file.endBlock();
        open.pages().close();
        group = null;
        rowsInGroup = 0;
        waitingBytes = 0;
        encodedBytes = 0;
    }
}
