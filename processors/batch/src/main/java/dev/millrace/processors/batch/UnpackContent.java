package dev.millrace.processors.batch;

import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Fragments;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Processor(relationships = {"success", "original"})
@Doc("""
        Makes a FlowFile of each file in a tar, a zip or NiFi's package of FlowFiles. Each has `filename` and `path`, \
        and those of a tar or zip have `fragment.identifier`, `fragment.index` (from 1) and `fragment.count`. Links \
        are left out. The whole archive fails if it is damaged, gives no file, or has a name that could lead out of \
        a folder. For a `.tar.gz`, put `CompressContent` first.

        A crash loses and repeats nothing: all files of one archive commit together.""")
@Example(title = "The CSV files of a zip", yaml = "{format: zip, pattern: '\\.csv$'}")
public final class UnpackContent implements Step {
    private static final Map<String, Format> MIME_TYPES = Map.of(
            "application/tar",
            Format.TAR,
            "application/x-tar",
            Format.TAR,
            "application/zip",
            Format.ZIP,
            FlowFileStream.V2.mimeType,
            Format.FLOWFILE_V2,
            FlowFileStream.V3.mimeType,
            Format.FLOWFILE_V3);

    /** The kind of archive. */
    public enum Format {
        MIME_TYPE,
        TAR,
        ZIP,
        FLOWFILE_V2,
        FLOWFILE_V3
    }

    public record Settings(
            @Doc("`mime-type` goes by that attribute, and passes a FlowFile of another type to `success` as it is.")
            @Default("mime-type")
            Format format,

            @Doc("Takes only the files of a tar or zip in whose names this occurs.")
            Optional<Pattern> pattern,

            @Doc("The encoding of names where the archive does not state it.") @Default("UTF-8")
            Charset charset,

            @Doc(Expansion.MAX_SIZE) @Default("10 GB") @Min("1 B")
            DataSize maxSize,

            @Doc(Expansion.MAX_RATIO) @Default("1000") @Min("1")
            int maxRatio,

            @Doc(Fragments.MAX_DOC) @Default("100000") @Min("1")
            int maxFiles) {}

    private final Settings settings;

    public UnpackContent(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) {
        Format format = settings.format() == Format.MIME_TYPE ? byMimeType(input) : settings.format();
        if (format == null) {
            outputs.route(input, "success");
            return;
        }
        try {
            outputs.route(new Unpacker(settings, input, outputs).unpack(format), "original");
        } catch (IOException | RuntimeException e) {
            throw Expansion.unreadable(format.name().toLowerCase(Locale.ROOT).replace('_', '-'), e);
        }
    }

    @Override
    public boolean splits() {
        return true;
    }

    static String mimeType(FlowFile input) {
        String type = input.attribute("mime.type");
        if (type == null) {
            throw new DataException("It has no attribute 'mime.type' to tell its format by. Set 'format'.");
        }
        return type.toLowerCase(Locale.ROOT);
    }

    private static @Nullable Format byMimeType(FlowFile input) {
        String type = mimeType(input);
        if (type.equals("application/flowfile-v1")) {
            throw new DataException("Version 1 of NiFi's package cannot be read. Send version 2 or 3.");
        }
        return MIME_TYPES.get(type);
    }
}
