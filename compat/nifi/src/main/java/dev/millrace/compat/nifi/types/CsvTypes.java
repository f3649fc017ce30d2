package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The CSV reader and writer. */
final class CsvTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("CSVReader", Role.SERVICE, CsvTypes::reader),
            new Mapping("CSVRecordSetWriter", "CSVWriter", Role.SERVICE, CsvTypes::writer));

    /** One of the formats of Commons CSV, which leave NiFi's single properties without effect. */
    private record Preset(String separator, String quote, String escape, String lineEnding) {}

    private static final String CUSTOM = "custom";
    private static final Map<String, Preset> PRESETS = Map.of(
            "rfc-4180", new Preset(",", "\"", "", "\\r\\n"),
            "excel", new Preset(",", "\"", "", "\\r\\n"),
            "tdf", new Preset("\\t", "\"", "", "\\r\\n"),
            "mysql", new Preset("\\t", "", "\\", "\\n"),
            "informix-unload", new Preset("|", "\"", "\\", "\\n"),
            "informix-unload-csv", new Preset(",", "\"", "", "\\n"));
    private static final Pattern JAVA_ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([\\\\\"'|]))");

    private CsvTypes() {}

    private static void reader(Component c) {
        String strategy = Schemas.access(c, "infer-schema", "csv-header-derived");
        Property header = c.property("Treat First Line as Header", "Skip Header Line");
        Property byPosition = c.property("Ignore CSV Header Column Names", "ignore-csv-header");
        if (strategy.equals("infer-schema") || strategy.equals("csv-header-derived")) {
            c.set("header", "true");
            c.set("infer-types", String.valueOf(strategy.equals("infer-schema")));
        } else {
            header.orElse("false").to("header");
            byPosition.to("ignore-header-names");
        }
        String format = dialect(c);
        if (!format.equals(CUSTOM)) {
            c.set("trim", String.valueOf(format.equals("tdf")));
        }
        c.set("allow-uneven-rows", "true");
        c.set("skip-empty-rows", "false");
        c.set("empty-is-null", "true");
        Schemas.readTimes(c);
        c.unused("Record Separator");
        c.superseded("CSV Parser", "csv-reader-csv-parser");
        c.property("Trim Double Quote", "Trim double quote").orElse("true").to("strip-quotes");
        Property duplicates = c.property("Allow Duplicate Header Names", "csvutils-allow-duplicate-header-names");
        (format.equals(CUSTOM) ? duplicates.orElse("true") : duplicates.with("true")).to("allow-duplicate-names");
    }

    private static void writer(Component c) {
        Schemas.write(c, "no-schema");
        c.property("Include Header Line").to("header");
        String format = dialect(c);
        if (format.equals(CUSTOM)) {
            c.property("Quote Mode").to("quoting");
            token(c.property("Record Separator").plain(), "line-ending");
            c.property("Include Trailing Delimiter").to("trailing-separator");
        } else if (format.equals("mysql")) {
            c.set("quoting", "none");
        }
        Optional.ofNullable(PRESETS.get(format)).ifPresent(preset -> c.set("line-ending", preset.lineEnding()));
        Schemas.writeTimes(c);
        c.unused("Quote Mode", "Record Separator", "Include Trailing Delimiter");
        c.superseded("CSV Writer");
    }

    /** Translates the punctuation, and gives the name of NiFi's format. */
    private static String dialect(Component c) {
        String[] formats = Stream.concat(
                        Stream.of(CUSTOM), PRESETS.keySet().stream().sorted())
                .toArray(String[]::new);
        String format = c.property("CSV Format").orElse(CUSTOM).oneOf(formats);
        Preset preset = PRESETS.get(format);
        if (preset == null) {
            token(c.property("Value Separator").orElse(","), "separator");
            token(c.property("Quote Character"), "quote");
            token(c.property("Escape Character").orElse("\\"), "escape");
            token(c.property("Comment Marker"), "comment");
            Property nulls = c.property("Null String").plain();
            if (nulls.isPresent()) {
                c.set("null-text", nulls.with(unescape(nulls.written())).expression());
            }
            c.property("Trim Fields").orElse("true").to("trim");
        } else {
            c.set("separator", preset.separator());
            c.set("quote", preset.quote());
            if (!preset.escape().isEmpty()) {
                c.set("escape", preset.escape());
            }
            if (format.equals("mysql")) {
                c.set("null-text", "\\N");
            }
        }
        c.unused("Value Separator", "Quote Character", "Escape Character", "Comment Marker");
        c.unused("Null String", "Trim Fields");
        c.property("Character Set", "csvutils-character-set").to("charset");
        return format;
    }

    static void token(Property property, String setting) {
        property.with(unescape(property.written())).to(setting);
    }

    /** NiFi reads Java's escapes here. Millrace reads those of a tab and of line endings itself. */
    private static String unescape(String text) {
        return JAVA_ESCAPE
                .matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group(2)
                                : Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
