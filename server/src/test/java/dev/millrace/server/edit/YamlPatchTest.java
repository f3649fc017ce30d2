package dev.millrace.server.edit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class YamlPatchTest {
    private static final String FLOW = """
            # The top 😀
            parameters:
              day:   "${now()}"   # aligned
              empty:

            processors:
              # Reads
              read: {type: Spool, directory: 'in', pattern: "*.log"} # one line
              route:
                type: Route
                from:
                - read  # first
                - processor: other
                  max-count: 5
                script: |
                  # not a comment
                  run()

                routes: {b: '2', a: '1'}
              # Stores
              store:
                type: Roll
                from: [route.a, route.b]
            # The end""";
    private static final List<String> TEXTS = List.of(
            "",
            "plain",
            "a: b",
            "x, y",
            "#{p}",
            "a #b",
            "two\nlines\n",
            "kept\n\n\n",
            " lead\ning",
            "- x",
            "'\"",
            "007",
            "true",
            "😀 한",
            "\t",
            "{",
            "*a",
            "a\r\nb",
            "null",
            "~",
            "...",
            "x\n...\ny",
            "<<",
            "? k",
            "\0",
            "a\u2028b",
            "a\u0085b");

    @Test
    void changesOnlyTheCharactersOfWhatDiffers() {
        assertPatches("directory: 'in'", "directory: out");
        assertPatches("\"${now()}\"", "today");
        assertPatches("  empty:\n", "  empty: full\n");
        assertPatches(", pattern: \"*.log\"", "");
        assertPatches("type: Spool, ", "");
        assertPatches("\"*.log\"}", "\"*.log\", every: 5s}");
        assertPatches("    type: Roll\n", "    type: Roll\n    size: 1 MB\n");
        assertPatches("    - read  # first\n", "");
        assertPatches("      max-count: 5\n", "      max-count: 5\n    - third\n");
        assertPatches("route.b]", "route.b, route.c]");
        assertPatches("      run()\n", "      walk()\n      stop()\n");
        assertPatches("{b: '2', a: '1'}", "{a: '1', b: 2}");
        assertPatches("  store:", "  save:");
        assertPatches("route.b]\n", "route.b]\n  log: {type: Log, from: read}\n");
    }

    @Test
    void keepsACommentBehindAValueThatGrows() {
        assertThat(patch("a: one # why\nb: two\n", "{a: \"x\\ny\\n\", b: two}"))
                .isEqualTo("a: | # why\n  x\n  y\nb: two\n");
        assertThat(patch("# Empty\nprocessors: {}\n", "processors: {a: {type: A}}"))
                .isEqualTo("# Empty\nprocessors:\n  a: {type: A}\n");
        assertThat(patch("processors:\n  a: {type: A}\n", "processors: {}")).isEqualTo("processors: {}\n");
    }

    @Test
    void aChangeOfOnePlaceLeavesAliasesMeaningWhatTheyDid() {
        String text = "a: &base {x: 1, y: 2}\nb: *base\nc:\n  <<: *base\n  z: 3\n";

        assertThat(patch(text, "{a: {x: 1, y: 2}, b: {x: 1, y: 2}, c: {x: 1, y: 9, z: 3}}"))
                .startsWith("a: &base {x: 1, y: 2}\nb: *base\n")
                .contains("<<: *base", "y: 9");
        assertThat(patch(text, "{a: {x: 5, y: 2}, b: {x: 1, y: 2}, c: {x: 1, y: 2, z: 3}}"))
                .startsWith("a: &base {x: 5, y: 2}\nb: {x: 1, y: 2}\n");
        assertThat(patch(text, "{a: {x: 1, y: 2}, b: {x: 1, y: 2}, c: {x: 1, z: 3}}"))
                .doesNotContain("<<");
        assertThat(YamlPatch.apply("a: &v x\nb: y\nc: *v\n", tree("{b: y, c: x}")))
                .isEmpty();
    }

    @Test
    void anyChangeIsWrittenAndKeepsTheCommentsOutsideIt() {
        Random random = new Random(6);
        for (int run = 0; run < (Boolean.getBoolean("millrace.long") ? 5000 : 150); run++) {
            String text = FLOW;
            for (int step = 0; step < 4; step++) {
                JsonNode target = tree(text);
                List<JsonNode> containers = new ArrayList<>();
                target.forEach(section -> collect(section, containers));
                for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                    change(containers.get(random.nextInt(containers.size())), random);
                }
                String before = text;
                text = YamlPatch.apply(text, target).orElseThrow(() -> new AssertionError(before + "\n" + target));

                assertThat(tree(text)).isEqualTo(target);
                assertThat(text)
                        .as(before + "\n" + target)
                        .startsWith("# The top 😀\n")
                        .contains("\n# The end");
            }
        }
    }

    private static void collect(JsonNode node, List<JsonNode> containers) {
        if (node.isContainerNode()) {
            containers.add(node);
            node.forEach(child -> collect(child, containers));
        }
    }

    private static void change(JsonNode container, Random random) {
        int index = random.nextInt(container.size() + 1);
        boolean adds = index == container.size();
        if (container instanceof ArrayNode list) {
            if (adds) {
                list.insert(random.nextInt(index + 1), value(random));
            } else if (random.nextBoolean()) {
                list.remove(index);
            } else {
                list.set(index, value(random));
            }
        } else if (container instanceof ObjectNode mapping) {
            String key = adds
                    ? TEXTS.get(random.nextInt(TEXTS.size()))
                    : Trees.keys(mapping).get(index);
            if (adds || random.nextBoolean()) {
                mapping.set(key, value(random));
            } else {
                mapping.remove(key);
            }
        }
    }

    private static JsonNode value(Random random) {
        return switch (random.nextInt(6)) {
            case 0 -> Trees.mapping().<ObjectNode>set("k", value(random)).set("l", value(random));
            case 1 -> Trees.mapping().arrayNode().add(value(random));
            default -> new TextNode(TEXTS.get(random.nextInt(TEXTS.size())));
        };
    }

    private static void assertPatches(String old, String replacement) {
        String expected = FLOW.replace(old, replacement) + "\n";
        assertThat(patch(FLOW, expected)).isEqualTo(expected);
    }

    private static String patch(String text, String target) {
        return YamlPatch.apply(text, tree(target)).orElseThrow();
    }

    private static JsonNode tree(String yaml) {
        return Trees.parse(yaml).orElseThrow();
    }
}
