package dev.millrace.processors.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Fragments;
import dev.millrace.api.Processor;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

@Processor(
        relationships = {"merged", "original"},
        inside = true)
@Doc("""
        Merges FlowFiles into one: end to end, which copies no bytes, or as an archive or one Avro file. The result \
        has `merge.count`, `merge.reason`, `merge.bin.age` and `mime.type`, and each original has `merge.uuid`. A part \
        fails alone if its name would lead out of a folder or is in the zip already, or if its Avro schema differs.

        """ + Binning.GUARANTEE)
@Example(title = "Files of 100 MB, at least every five minutes", yaml = """
        {min-size: 100 MB, max-count: 100000, max-age: 5m, separator: "\\n"}""")
@Example(title = "Put splits together as a JSON list", yaml = """
        {strategy: defragment, header: '[', separator: ',', footer: ']', max-age: 10m}""")
@Example(title = "A zip for each customer", yaml = "{format: zip, group-by: customer, min-count: 50, max-age: 1h}")
public final class MergeContent extends Merger {
    /** What the result is. */
    public enum Format {
        CONCAT("application/octet-stream", ""),
        TAR("application/tar", ".tar"),
        ZIP("application/zip", ".zip"),
        AVRO("application/avro-binary", ""),
        FLOWFILE_V2(FlowFileStream.V2.mimeType, ".pkg"),
        FLOWFILE_V3(FlowFileStream.V3.mimeType, ".pkg");

        private final String mimeType;
        private final String extension;

        Format(String mimeType, String extension) {
            this.mimeType = mimeType;
            this.extension = extension;
        }
    }

    /** What becomes of the metadata of Avro files. */
    public enum Metadata {
        SAME,
        COMPATIBLE,
        FIRST,
        NONE
    }

    public record Settings(
            @Doc(STRATEGY) @Default("fill") Strategy strategy,
            @Doc(GROUP_BY) Optional<Expression> groupBy,

            @Doc("The fewest FlowFiles in a bin.") @Default("1") @Min("1")
            long minCount,

            @Doc("The most FlowFiles in a bin.") @Default("1000") @Min("1")
            long maxCount,

            @Doc(MIN_SIZE) @Default("0 B") DataSize minSize,
            @Doc(MAX_SIZE) @Min("1 B") Optional<DataSize> maxSize,
            @Doc(MAX_AGE) Optional<Duration> maxAge,
            @Doc(MAX_BINS) @Default("1000") @Min("1") int maxBins,
            @Doc(KEEP) @Default("common") Keep keepAttributes,

            @Doc(
                    "`concat` puts the parts end to end. `flowfile-v2` and `flowfile-v3` are NiFi's packages, which keep their attributes.")
            @Default("concat")
            Format format,

            @Doc("For `concat`, the text before the first part. It sees that part's attributes.")
            Optional<Expression> header,

            @Doc("For `concat`, the text between two parts.")
            Optional<Expression> separator,

            @Doc("For `concat`, the text after the last part.")
            Optional<Expression> footer,

            @Doc("Whether those three are the paths of files that hold the bytes.") @Default("false")
            boolean fromFiles,

            @Doc("Whether an entry of a tar or zip is named by its `path` as well as its `filename`.") @Default("false")
            boolean keepPath,

            @Doc("How hard a zip is compressed.") @Default("1") @Min("0") @Max("9")
            int level,

            @Doc(
                    "The time of an entry of a tar, in ISO 8601 with an offset. If it is none, that is the time of the merge.")
            @Default("${file.lastModifiedTime}")
            Expression tarTime,

            @Doc("An Avro result has the first part's metadata, or `none`. With `same`, a part that has other entries "
                    + "fails. With `compatible`, only one that contradicts the first does.")
            @Default("same")
            Metadata avroMetadata)
            implements Binning {
        @Override
        public void check(Findings findings) {
            Binning.super.check(findings);
            List<Expression> delimiters = Stream.of(header, separator, footer)
                    .flatMap(Optional::stream)
                    .toList();
            if (format != Format.CONCAT && !delimiters.isEmpty()) {
                findings.error("format", "'header', 'separator' and 'footer' are only for 'format: concat'.");
            } else if (fromFiles
                    && delimiters.stream().anyMatch(path -> path.constant().isEmpty())) {
                findings.error("from-files", "An attribute must not choose the file to read. Write fixed paths.");
            }
        }
    }

    private final Settings settings;
    private final Clock clock;

    public MergeContent(Settings settings, Context context) {
        super(settings, context);
        this.settings = settings;
        this.clock = context.dataClock();
    }

    @Override
    Map<String, String> describe(Bins.Reason reason) {
        return Map.of("merge.reason", reason.name());
    }

    @Override
    Share measure(FlowFile input) {
        return new Share(1, "");
    }

    @Override
    Map<UUID, String> misfits(List<FlowFile> parts) {
        return switch (settings.format()) {
            case AVRO -> AvroFiles.misfits(parts, settings.avroMetadata());
            case TAR, ZIP -> Packer.misfits(parts, settings);
            default -> Map.of();
        };
    }

    @Override
    Merged merge(List<FlowFile> parts, Workspace workspace) throws IOException {
        Optional<String> fault = misfits(parts).values().stream().findFirst();
        if (fault.isPresent()) {
            throw new DataException(fault.get());
        }
        ContentWriter out = workspace.write();
        Format format = settings.format();
        switch (format) {
            case CONCAT -> concatenate(parts, out);
            case TAR -> Packer.tar(plain(parts, workspace), settings, clock.instant(), out);
            case ZIP -> Packer.zip(parts, settings, out);
            case AVRO -> AvroFiles.merge(parts, settings.avroMetadata(), out);
            case FLOWFILE_V2 -> FlowFileStream.V2.write(plain(parts, workspace), out);
            case FLOWFILE_V3 -> FlowFileStream.V3.write(plain(parts, workspace), out);
        }
        String type = parts.get(0).attribute("mime.type");
        if (type == null
                || format != Format.CONCAT
                || !parts.stream().map(part -> part.attribute("mime.type")).allMatch(type::equals)) {
            type = format.mimeType;
        }
        String name = parts.get(0).attribute(parts.size() == 1 ? "filename" : Fragments.ORIGINAL_FILENAME);
        String filename = (name != null ? name : UUID.randomUUID()) + format.extension;
        return new Merged(out.finish(), Map.of("mime.type", type, "filename", filename));
    }

    private void concatenate(List<FlowFile> parts, ContentWriter out) throws IOException {
        FlowFile first = parts.get(0);
        byte[] separator = delimiter(settings.separator(), first);
        out.write(delimiter(settings.header(), first));
        for (int index = 0; index < parts.size(); index++) {
            if (index > 0) {
                out.write(separator);
            }
            out.append(parts.get(index).content());
        }
        out.write(delimiter(settings.footer(), first));
    }

    private byte[] delimiter(Optional<Expression> setting, FlowFile first) {
        String text = setting.map(expression -> expression.evaluate(first)).orElse("");
        try {
            return settings.fromFiles() && !text.isEmpty() ? Files.readAllBytes(Path.of(text)) : text.getBytes(UTF_8);
        } catch (IOException e) {
            throw new UnavailableException(
                    "Cannot read " + text + ": " + e + ". For the text itself, remove 'from-files'.", e);
        }
    }

    /** A format that states a size in front of the bytes needs that of the events without their frames. */
    private static List<FlowFile> plain(List<FlowFile> parts, Workspace workspace) throws IOException {
        List<FlowFile> plain = new ArrayList<>();
        for (FlowFile part : parts) {
            ContentWriter bytes = workspace.write();
            bytes.append(part.content());
            plain.add(part.withContent(bytes.finish()));
        }
        return plain;
    }
}
