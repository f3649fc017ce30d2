package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The processors that merge, unpack and compress. */
final class BatchTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("MergeContent", Role.TAKES_INPUT, BatchTypes::mergeContent),
            new Mapping("MergeRecord", Role.TAKES_INPUT, BatchTypes::mergeRecords),
            new Mapping("CompressContent", Role.TAKES_INPUT, BatchTypes::compress),
            new Mapping("UnpackContent", Role.TAKES_INPUT, BatchTypes::unpack));

    private static final String BY_MIME_TYPE = "use mime.type attribute";
    private static final String CONCAT = "Binary Concatenation";

    private BatchTypes() {}

    private static void mergeContent(Component c) {
        binning(
                c,
                Map.of(
                        "min-count", c.property("Minimum Number of Entries"),
                        "max-count", c.property("Maximum Number of Entries"),
                        "min-size", c.property("Minimum Group Size"),
                        "max-size", c.property("Maximum Group Size")));
        c.property("Maximum Number of Bins", "Maximum number of Bins")
                .orElse("5")
                .to("max-bins");
        c.property("Bin Termination Check")
                .refuse("Give the FlowFiles of a bin the same attribute, and group by that.");
        c.unused("FlowFile Insertion Strategy");
        Property format = c.property("Merge Format").orElse(CONCAT);
        format.toChoice(
                "format",
                Map.of(
                        CONCAT,
                        "concat",
                        "TAR",
                        "tar",
                        "ZIP",
                        "zip",
                        "Avro",
                        "avro",
                        "FlowFile Stream, v2",
                        "flowfile-v2",
                        "FlowFile Stream, v3",
                        "flowfile-v3"));
        delimiters(c, format.decide().equals(CONCAT));
        c.property("Keep Path").to("keep-path");
        c.property("Compression Level").to("level");
        c.property("Tar Modified Time").toExpression("tar-time");
        c.property("Metadata Strategy", "mergecontent-metadata-strategy")
                .toChoice(
                        "avro-metadata",
                        Map.of(
                                "Do Not Merge Uncommon Metadata", "same",
                                "Keep Only Common Metadata", "compatible",
                                "Use First Metadata", "first",
                                "Ignore Metadata", "none"));
    }

    /** A file that names no strategy comes from a NiFi whose delimiters were always files. */
    private static void delimiters(Component c, boolean concatenates) {
        String strategy =
                c.property("Delimiter Strategy").orElse("Filename").oneOf("Do Not Use Delimiters", "Text", "Filename");
        Property header = c.property("Header", "Header File");
        Property separator = c.property("Demarcator", "Demarcator File");
        Property footer = c.property("Footer", "Footer File");
        if (concatenates && !strategy.equals("Do Not Use Delimiters")) {
            header.unless("").toExpression("header");
            separator.unless("").toExpression("separator");
            footer.unless("").toExpression("footer");
            if (strategy.equals("Filename")
                    && Stream.of(header, separator, footer).anyMatch(Property::isSet)) {
                c.set("from-files", "true");
            }
        }
    }

    private static void mergeRecords(Component c) {
        c.property("Record Reader").required().toService("reader");
        c.property("Record Writer").required().toService("writer");
        binning(
                c,
                Map.of(
                        "min-count", c.property("Minimum Number of Records", "min-records"),
                        "max-count", c.property("Maximum Number of Records", "max-records"),
                        "min-size", c.property("Minimum Bin Size", "min-bin-size"),
                        "max-size", c.property("Maximum Bin Size", "max-bin-size")));
        c.property("Maximum Number of Bins", "max.bin.count").orElse("10").to("max-bins");
    }

    /** @param limits by their settings. They do not apply to fragments */
    private static void binning(Component c, Map<String, Property> limits) {
        c.relationships(List.of("merged", "original"));
        if (c.property("Merge Strategy")
                .oneOf("Bin-Packing Algorithm", "Defragment")
                .equals("Defragment")) {
            c.set("strategy", "defragment");
        } else {
            Stream.of("min-count", "max-count", "min-size", "max-size")
                    .forEach(setting -> Objects.requireNonNull(limits.get(setting))
                            .atStart()
                            .to(setting));
        }
        c.property("Correlation Attribute Name").unless("").toExpression("group-by");
        c.property("Max Bin Age").to("max-age");
        c.property("Attribute Strategy")
                .toChoice(
                        "keep-attributes",
                        Map.of("Keep Only Common Attributes", "common", "Keep All Unique Attributes", "undisputed"));
    }

    private static void compress(Component c) {
        c.property("Mode").toChoice("mode", Map.of("compress", "compress", "decompress", "decompress"));
        c.property("Compression Format")
                .orElse(BY_MIME_TYPE)
                .toChoice(
                        "format",
                        Map.ofEntries(
                                Map.entry(BY_MIME_TYPE, "mime-type"),
                                Map.entry("gzip", "gzip"),
                                Map.entry("deflate", "deflate"),
                                Map.entry("bzip2", "bzip2"),
                                Map.entry("xz-lzma2", "xz"),
                                Map.entry("lzma", "lzma"),
                                Map.entry("zstd", "zstd"),
                                Map.entry("lz4-framed", "lz4"),
                                Map.entry("snappy", "snappy"),
                                Map.entry("snappy framed", "snappy-framed"),
                                Map.entry("snappy-hadoop", "snappy-hadoop")));
        c.property("Compression Level").to("level");
        c.property("Update Filename").to("update-filename");
    }

    private static void unpack(Component c) {
        c.relationships(List.of("success", "original"));
        c.property("Packaging Format")
                .toChoice(
                        "format",
                        Map.of(
                                BY_MIME_TYPE,
                                "mime-type",
                                "tar",
                                "tar",
                                "zip",
                                "zip",
                                "flowfile-stream-v2",
                                "flowfile-v2",
                                "flowfile-stream-v3",
                                "flowfile-v3"));
        c.property("File Filter").unless(".*").plain().to("pattern");
        c.property("Filename Character Set").to("charset");
        c.property("Password").refuse("Unpack an encrypted zip with ExecuteStreamCommand.");
        c.superseded("Allow Stored Entries With Data Descriptor", "allow-stored-entries-wdd");
    }
}
