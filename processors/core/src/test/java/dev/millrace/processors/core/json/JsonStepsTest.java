package dev.millrace.processors.core.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes beyond NiFi. The comparison in {@code bench} covers what the two have in common. */
final class JsonStepsTest {
    @Test
    void aMissingPathCanBeSkippedWhereANullIsNot() {
        Outcome outcome = Harness.of(EvaluateJsonPath.class, "{missing: skip, paths: {a: $.a, b: $.b}}")
                .enqueue("{\"a\": null}")
                .run();

        assertThat(outcome.flowFiles("matched").get(0).attributes()).isEqualTo(Map.of("a", ""));
    }

    @Test
    void saysWhatIsWrongWithADocument() {
        Outcome outcome = Harness.of(
                        EvaluateJsonPath.class,
                        "{max-size: 2 KB, paths: {a: '$[?(@.a =~ /(.*a){25}b/)]'}, returns: json}")
                .enqueue("{\n\"a\": }")
                .enqueue("[".repeat(600))
                .enqueue(" ".repeat(3000))
                .enqueue("[{\"a\": \"" + "a".repeat(60) + "\"}]")
                .run();

        assertThat(causes(outcome))
                .satisfiesExactly(
                        cause -> assertThat(cause).contains("line 2"),
                        cause -> assertThat(cause).contains("more than 500 levels"),
                        cause -> assertThat(cause).contains("'max-size' is 2 KB"),
                        cause -> assertThat(cause).contains("ran away"));
    }

    @Test
    void aPlainPathIsSplitBeyondTheSizeLimitButNotBeyondTheCount() {
        Outcome outcome = Harness.of(SplitJson.class, "{path: $.r.items, max-size: 8 B, max-splits: 2}")
                .enqueue("{\"skipped\": {\"items\": [0]}, \"r\": {\"items\": [1, {\"a\": 2}]}}"
                        .getBytes(StandardCharsets.UTF_16))
                .enqueue("{\"r\": {\"items\": [1, 2, 3]}}")
                .run();

        assertThat(outcome.texts("split")).containsExactly("1", "{\"a\":2}");
        assertThat(causes(outcome)).containsExactly("It would give more than 2 FlowFiles. Raise 'max-splits'.");
    }

    @Test
    void nestedAttributesAreJsonOrFail() {
        Outcome outcome = Harness.of(AttributesToJSON.class, "{attributes: [a], nested: true, destination: content}")
                .enqueue("", Map.of("a", "[1, {}]"))
                .enqueue("", Map.of("a", "{}, \"forged\": {}"))
                .run();

        assertThat(outcome.texts("success")).containsExactly("{\"a\":[1,{}]}");
        assertThat(causes(outcome)).singleElement().asString().startsWith("The attribute 'a' cannot be read as JSON");
    }

    @Test
    void joltReadsItsSpecificationFromAFile(@TempDir Path folder) throws IOException {
        Path spec = Files.writeString(folder.resolve("spec.json"), "\uFEFF{\"a\": \"b\"}\r\n");

        assertThat(Harness.of(JoltTransformJSON.class, "{operation: shift, spec-file: " + spec + "}")
                        .enqueue("{\"a\": 1}")
                        .run()
                        .texts("success"))
                .containsExactly("{\"b\":1}");
    }

    @Test
    void faultySettingsAreFoundBeforeAnyData() {
        assertThat(Harness.check(JoltTransformJSON.class, "spec: '[{\"operation\": \"java.lang.Thread\"}]'"))
                .singleElement()
                .asString()
                .contains("Jolt has no operation 'java.lang.Thread'");
        assertThat(Harness.check(SplitJson.class, "path: '$.a[?(@.b'"))
                .singleElement()
                .asString()
                .contains("needs a JsonPath");
        assertThat(Harness.check(EvaluateJsonPath.class, "{destination: content, paths: {a: $.a, b: $.b}}"))
                .singleElement()
                .asString()
                .contains("exactly one path");
    }

    private static List<String> causes(Outcome outcome) {
        return outcome.flowFiles("failure").stream()
                .map(each -> each.attributes().get("failure.cause"))
                .toList();
    }
}
