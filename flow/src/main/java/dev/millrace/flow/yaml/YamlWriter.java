package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import java.util.List;
import java.util.Set;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Writes {@link Node}s as YAML that {@link YamlReader} reads back to the same values. */
public final class YamlWriter {
    private static final int LONGEST_INLINE = 90;
    private static final DumpSettings LAYOUT = DumpSettings.builder()
            .setSplitLines(false)
            .setWidth(Integer.MAX_VALUE)
            .setIndentWithIndicator(true)
            .setIndicatorIndent(2)
            .build();
    private static final Set<String> SECTIONS =
            Set.of("parameters", "services", "templates", "processors", "groups", "layout", "positions", "labels");

    private YamlWriter() {}

    public static String write(Node.Fields flow) {
        return present(convert(flow, true));
    }

    /** A value on one line, as it may stand anywhere, even in braces. */
    public static String inline(Node value) {
        String list = present(new SequenceNode(Tag.SEQ, List.of(convert(value, false)), FlowStyle.FLOW));
        return list.substring(1, list.lastIndexOf(']'));
    }

    private static String present(org.snakeyaml.engine.v2.nodes.Node root) {
        return new Present(LAYOUT)
                .emitToString(new Serialize(LAYOUT).serializeOne(root).iterator());
    }

    private static org.snakeyaml.engine.v2.nodes.Node convert(Node node, boolean block) {
        boolean inline = !block && !hasProcessors(node) && inlineLength(node) <= LONGEST_INLINE;
        FlowStyle style = inline ? FlowStyle.FLOW : FlowStyle.BLOCK;
        if (node instanceof Node.Items list) {
            return new SequenceNode(
                    Tag.SEQ,
                    list.items().stream().map(item -> convert(item, false)).toList(),
                    style);
        }
        if (node instanceof Node.Fields mapping) {
            List<NodeTuple> entries = mapping.fields().stream()
                    .map(field ->
                            new NodeTuple(scalar(field.key()), convert(field.value(), SECTIONS.contains(field.key()))))
                    .toList();
            return new MappingNode(Tag.MAP, entries, style);
        }
        return scalar(((Node.Text) node).value());
    }

    private static boolean hasProcessors(Node node) {
        return node instanceof Node.Fields group
                && Nodes.find(group.fields(), "processors").isPresent();
    }

    /** Numbers and truth values stay bare. The emitter adds the quotes that YAML itself needs. */
    private static ScalarNode scalar(String text) {
        if (text.matches("true|false|0|-?[1-9]\\d{0,17}")) {
            return new ScalarNode(text.matches("true|false") ? Tag.BOOL : Tag.INT, text, ScalarStyle.PLAIN);
        }
        ScalarStyle style = ScalarStyle.PLAIN;
        if (text.chars().anyMatch(c -> c != '\n' && c != '\t' && (Character.isISOControl(c) || c == 0xFEFF))) {
            style = ScalarStyle.DOUBLE_QUOTED;
        } else if (text.contains("\n")) {
            style = text.strip().contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.DOUBLE_QUOTED;
        } else if (!text.matches("[\\w/.][^#]*")) {
            // Expressions are full of single quotes, which would all be doubled.
            style = text.contains("'") && !text.matches("(?s).*[\"\\\\].*")
                    ? ScalarStyle.DOUBLE_QUOTED
                    : ScalarStyle.SINGLE_QUOTED;
        }
        return new ScalarNode(Tag.STR, text, style);
    }

    private static long inlineLength(Node node) {
        if (node instanceof Node.Items list) {
            return list.items().stream()
                    .mapToLong(item -> inlineLength(item) + 2)
                    .sum();
        }
        if (node instanceof Node.Fields mapping) {
            return mapping.fields().stream()
                    .mapToLong(field -> field.key().length() + inlineLength(field.value()) + 4)
                    .sum();
        }
        String text = ((Node.Text) node).value();
        return text.strip().contains("\n") ? LONGEST_INLINE + 1 : text.length();
    }
}
