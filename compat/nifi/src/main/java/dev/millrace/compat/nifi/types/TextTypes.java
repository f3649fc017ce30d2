package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The processors that make, cut, hash and rewrite text. */
final class TextTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("GenerateFlowFile", Role.FIRES, TextTypes::generate),
            new Mapping("SplitText", Role.TAKES_INPUT, TextTypes::split),
            new Mapping("HashContent", Role.TAKES_INPUT, TextTypes::hash),
            new Mapping("CryptographicHashContent", "HashContent", Role.TAKES_INPUT, TextTypes::cryptographicHash),
            new Mapping("ReplaceText", Role.TAKES_INPUT, TextTypes::replace));

    private static final String EVERYTHING = "(?s)(^.*$)";

    private TextTypes() {}

    private static void generate(Component c) {
        Property text = c.property("Custom Text", "generate-ff-custom-text");
        if (text.isSet()) {
            text.toExpression("text");
            c.property("Character Set").to("charset");
            c.unused("File Size");
        } else {
            c.property("File Size").atStart().to("size");
            c.conditional("Character Set");
        }
        c.property("Data Format").to("format");
        c.property("Unique FlowFiles").to("unique");
        c.property("Batch Size").atStart().to("batch-size");
        Property mimeType = c.property("Mime Type");
        List<Property> attributes = new ArrayList<>(c.dynamic(""));
        if (mimeType.isSet()) {
            attributes.add(mimeType.named("mime.type"));
        }
        c.setEach("attributes", attributes, Property::expression);
    }

    private static void split(Component c) {
        c.relationships(List.of("splits", "original"));
        c.property("Line Split Count").required().to("lines");
        c.property("Maximum Fragment Size").to("max-size");
        c.property("Header Line Count").to("header-lines");
        c.property("Header Line Marker Characters").plain().to("header-marker");
        c.property("Remove Trailing Newlines").to("trim-newlines");
    }

    private static void hash(Component c) {
        c.property("Hash Algorithm").orElse("MD5").to("algorithm");
        c.property("Hash Attribute Name").plain().to("attribute");
    }

    private static void cryptographicHash(Component c) {
        Property algorithm = c.property("Hash Algorithm", "hash_algorithm").orElse("SHA-256");
        algorithm.to("algorithm");
        algorithm.to("attribute", name -> "content_" + name);
        c.property("Fail When Content Empty", "fail_when_empty").to("fail-when-empty");
    }

    private static void replace(Component c) {
        Property strategy = c.property("Replacement Strategy").orElse("Regex Replace");
        strategy.toChoice(
                "strategy",
                Map.of(
                        "Regex Replace", "regex",
                        "Literal Replace", "literal",
                        "Prepend", "prepend",
                        "Append", "append",
                        "Surround", "surround",
                        "Always Replace", "always",
                        "Substitute Variables", "substitute-variables"));
        Property search = c.property("Search Value", "Regular Expression").orElse(EVERYTHING);
        Property replacement = c.property("Replacement Value").orElse("$1");
        Property before = c.property("Text to Prepend");
        Property after = c.property("Text to Append");
        switch (strategy.decide()) {
            case "Regex Replace" -> {
                search.unless(EVERYTHING).toExpression("search");
                replacement.toExpression("replacement");
            }
            case "Literal Replace" -> {
                search.toExpression("search");
                replacement.toExpression("replacement");
            }
            case "Surround" -> {
                before.toExpression("prepend");
                after.toExpression("append");
            }
            case "Substitute Variables" -> {}
            default -> replacement.toExpression("replacement");
        }
        Property mode = c.property("Evaluation Mode").orElse("Line-by-Line");
        mode.toChoice("mode", Map.of("Line-by-Line", "lines", "Entire text", "whole"));
        Property lines = c.property("Line-by-Line Evaluation Mode");
        if (mode.decide().equals("Line-by-Line")) {
            lines.toChoice(
                    "lines",
                    Map.of(
                            "All", "all",
                            "First-Line", "first",
                            "Last-Line", "last",
                            "Except-First-Line", "except-first",
                            "Except-Last-Line", "except-last"));
        }
        c.property("Character Set").to("charset");
        c.property("Maximum Buffer Size").unless("1 MB").to("max-size");
    }
}
