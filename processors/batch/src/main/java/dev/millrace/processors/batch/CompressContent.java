package dev.millrace.processors.batch;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

@Processor
@Doc("""
        Compresses or decompresses the content, as a stream. Compressing sets `mime.type`, and decompressing removes \
        it. Input that is damaged or cut short fails, and so does xz or lzma that needs more than 256 MB of memory.

        A crash loses and repeats nothing.""")
@Example(title = "Gzip, and name the file so", yaml = "{format: gzip, update-filename: true}")
@Example(title = "Unpack what arrives", yaml = "{mode: decompress, format: gzip, max-size: 2 GB}")
public final class CompressContent implements Step {
    /** Which way the content is changed. */
    public enum Mode {
        COMPRESS,
        DECOMPRESS
    }

    /** A format, with its extension and the MIME types that it goes by. */
    public enum Format {
        MIME_TYPE(""),
        GZIP(".gz", "gzip", "x-gzip"),
        DEFLATE(".zlib", "deflate", "x-deflate"),
        BZIP2(".bz2", "x-bzip2", "bzip2"),
        XZ(".xz", "x-xz"),
        LZMA(".lzma", "x-lzma"),
        ZSTD(".zst", "zstd"),
        LZ4(".lz4", "x-lz4-framed"),
        SNAPPY(".snappy", "x-snappy"),
        SNAPPY_FRAMED(".sz", "x-snappy-framed"),
        SNAPPY_HADOOP(".snappy", "x-snappy-hadoop");

        private final String extension;
        private final List<String> mimeTypes;

        Format(String extension, String... subtypes) {
            this.extension = extension;
            this.mimeTypes =
                    Stream.of(subtypes).map(subtype -> "application/" + subtype).toList();
        }
    }

    public record Settings(
            @Doc("Which way the content is changed.") @Default("compress")
            Mode mode,

            @Doc("`mime-type` goes by that attribute, and passes a FlowFile of another type as it is. `snappy-hadoop` "
                    + "can only be written.")
            @Default("gzip")
            Format format,

            @Doc("How hard gzip, deflate, xz and zstd try. For zstd it counts twice.") @Default("1") @Min("0") @Max("9")
            int level,

            @Doc("Whether the format's extension is added to `filename`, or taken off it.") @Default("false")
            boolean updateFilename,

            @Doc(Expansion.MAX_SIZE) @Default("10 GB") @Min("1 B")
            DataSize maxSize,

            @Doc(Expansion.MAX_RATIO) @Default("1000") @Min("1")
            int maxRatio)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (mode == Mode.DECOMPRESS && format == Format.SNAPPY_HADOOP) {
                findings.error("format", "'snappy-hadoop' can be written, but not read.");
            }
        }
    }

    private final Settings settings;

    public CompressContent(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        Format format = settings.format() == Format.MIME_TYPE ? byMimeType(input) : settings.format();
        if (format == Format.MIME_TYPE) {
            outputs.route(input, "success");
            return;
        }
        boolean compresses = settings.mode() == Mode.COMPRESS;
        Map<String, String> attributes = new HashMap<>(input.attributes());
        attributes.compute("mime.type", (name, old) -> compresses ? format.mimeTypes.get(0) : null);
        if (settings.updateFilename()) {
            attributes.computeIfPresent(
                    "filename",
                    (name, old) -> compresses
                            ? old + format.extension
                            : old.replaceFirst("(?i)" + Pattern.quote(format.extension) + "$", ""));
        }
        Content content =
                compresses ? compress(input.content(), format, outputs) : decompress(input.content(), format, outputs);
        outputs.route(input.withContent(content).withOnly(attributes), "success");
    }

    private Content compress(Content content, Format format, Outputs outputs) throws IOException {
        ContentWriter result = outputs.write();
        try (InputStream in = content.open();
                OutputStream out = Codecs.compressor(format, settings.level(), result)) {
            in.transferTo(out);
        }
        return result.finish();
    }

    private Content decompress(Content content, Format format, Outputs outputs) {
        try {
            return Codecs.decompress(
                    format, content, new Expansion(content, settings.maxSize(), settings.maxRatio()), outputs);
        } catch (IOException | RuntimeException e) {
            throw Expansion.unreadable(format.name().toLowerCase(Locale.ROOT).replace('_', '-'), e);
        }
    }

    private static Format byMimeType(FlowFile input) {
        String type = UnpackContent.mimeType(input);
        return Stream.of(Format.values())
                .filter(format -> format.mimeTypes.contains(type))
                .findFirst()
                .orElse(Format.MIME_TYPE);
    }
}
