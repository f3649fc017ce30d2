package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes YAML text mean another tree, by replacing only the characters of what differs. Comments, quotes and layout stay
 * everywhere else, which a library that reads the text and writes it again does not promise.
 *
 * <p>The result is always read back and compared. An alias whose anchor was changed shows up there, and the next round
 * writes it out, so a change of one place never changes another.
 */
public final class YamlPatch {
    private static final int MOST_ROUNDS = 4;

    /** Stands for the key {@code <<} where it merges mappings, which it does only without quotes. */
    private static final String MERGE = "\0<<";

    private static final Pattern BEFORE_KEY = Pattern.compile(" *");
    private static final Pattern BEFORE_ITEM = Pattern.compile(" *- +");

    private final String text;
    private final boolean firstRound;
    private final List<Splice> splices = new ArrayList<>();

    private record Splice(int start, int end, String replacement) {}

    /** One entry of a mapping, or one item of a list, which has no key. */
    private record Entry(@Nullable Span key, Span value) {
        int start() {
            return key == null ? value.start() : key.start();
        }
    }

    /** What a collection is to hold in one place, and the index of the entry that becomes it, or -1. */
    private record Wanted(@Nullable String key, JsonNode value, int entry) {}

    private YamlPatch(String text, boolean firstRound) {
        this.text = text;
        this.firstRound = firstRound;
    }

    /** Patches text with LF endings. It gives nothing if that fails, as when an anchor that is in use would go. */
    public static Optional<String> apply(String yaml, JsonNode target) {
        String text = yaml;
        for (int round = 0; round <= MOST_ROUNDS; round++) {
            Optional<JsonNode> current = Trees.parse(text);
            if (current.isEmpty()) {
                break;
            }
            if (round == 0
                    ? Trees.identical(current.get(), target)
                    : current.get().equals(target)) {
                return Optional.of(text);
            }
            text = new YamlPatch(text.isEmpty() || text.endsWith("\n") ? text : text + "\n", round == 0)
                    .patch(current.get(), target);
        }
        return Optional.empty();
    }

    public static String write(JsonNode tree) {
        return YamlWriter.write((Node.Fields) Trees.toNode(tree));
    }

    private String patch(JsonNode current, JsonNode target) {
        Optional<Span> top = Span.of(text);
        if (top.isEmpty()) {
            return text + write(target);
        }
        if (!patchInside(top.get(), current, target)) {
            splices.add(
                    new Splice(top.get().start(), top.get().end(), write(target).stripTrailing()));
        }
        return spliced();
    }

    private String spliced() {
        splices.sort(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end));
        StringBuilder result = new StringBuilder();
        int position = 0;
        for (Splice splice : splices) {
            result.append(text, position, Math.max(position, splice.start())).append(splice.replacement());
            position = Math.max(position, splice.end());
        }
        return result.append(text, position, text.length()).toString();
    }

    /** Returns false if the value must be written anew as a whole. */
    private boolean patchInside(Span span, JsonNode current, JsonNode target) {
        if (Trees.identical(current, target)) {
            return true;
        }
        if (span.kind() == Span.Kind.ALIAS) {
            return firstRound || current.equals(target);
        }
        boolean mapping = span.kind() == Span.Kind.MAPPING;
        if (span.children().isEmpty() || target.isEmpty() || mapping != target.isObject()) {
            return false;
        }
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < span.children().size(); i += mapping ? 2 : 1) {
            entries.add(new Entry(
                    mapping ? span.children().get(i) : null, span.children().get(mapping ? i + 1 : i)));
        }
        if (mapping && entries.stream().anyMatch(this::hasExplicitKey)) {
            return false;
        }
        List<Wanted> wanted = mapping ? alignKeys(entries, current, target) : alignItems(current, target);
        boolean[] kept = new boolean[entries.size()];
        wanted.stream().filter(each -> each.entry() >= 0).forEach(each -> kept[each.entry()] = true);
        long keptCount = wanted.stream().filter(each -> each.entry() >= 0).count();
        boolean firstStays = wanted.get(0).entry() >= 0 && kept[0];
        if (span.braced() ? keptCount == 0 : !(firstStays || startsLine(entries.get(0)))) {
            return false;
        }
        for (Wanted each : wanted) {
            if (each.entry() >= 0 && !MERGE.equals(each.key())) {
                Entry entry = entries.get(each.entry());
                Span key = entry.key();
                patchEntry(
                        entry,
                        key == null ? current.path(each.entry()) : current.path(key.value()),
                        each,
                        span.braced());
            }
        }
        insert(entries, wanted, span.braced());
        remove(entries, kept, span.braced());
        return true;
    }

    private List<Wanted> alignKeys(List<Entry> entries, JsonNode current, JsonNode target) {
        List<String> keys = entries.stream()
                .map(entry -> entry.key() == null ? "" : name(entry.key()))
                .toList();
        Map<String, Integer> written = new HashMap<>();
        keys.forEach(key -> written.put(key, written.size()));
        List<Wanted> wanted = new ArrayList<>();
        boolean inherits = written.containsKey(MERGE)
                && Trees.keys(current).stream().allMatch(key -> written.containsKey(key) || target.has(key));
        if (inherits) {
            wanted.add(new Wanted(MERGE, target, keys.indexOf(MERGE)));
        }
        // Order means something in a setting such as a list of routes, and nothing among settings or processors.
        boolean ordered =
                !inherits && !target.has("type") && target.valueStream().allMatch(JsonNode::isValueNode);
        int last = -1;
        for (Map.Entry<String, JsonNode> each : target.properties()) {
            String key = each.getKey();
            int entry = written.getOrDefault(key, -1);
            if (entry < 0
                    && inherits
                    && current.has(key)
                    && (firstRound || current.get(key).equals(each.getValue()))) {
                continue;
            }
            if (entry < 0
                    && last + 1 < keys.size()
                    && !target.has(keys.get(last + 1))
                    && isRenamed(current.path(keys.get(last + 1)), each.getValue())) {
                entry = last + 1;
            }
            wanted.add(new Wanted(key, each.getValue(), ordered && entry <= last ? -1 : entry));
            last = Math.max(last, entry);
        }
        return wanted;
    }

    private String name(Span key) {
        return text.substring(key.start(), key.end()).equals("<<") ? MERGE : key.value();
    }

    private static boolean isRenamed(JsonNode before, JsonNode after) {
        return before.equals(after)
                || (before.isObject() && after.has("was") && before.path("type").equals(after.path("type")));
    }

    private static List<Wanted> alignItems(JsonNode current, JsonNode target) {
        int shorter = Math.min(current.size(), target.size());
        int head = 0;
        while (head < shorter && current.get(head).equals(target.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && current.get(current.size() - 1 - tail).equals(target.get(target.size() - 1 - tail))) {
            tail++;
        }
        List<Wanted> wanted = new ArrayList<>();
        for (int i = 0; i < target.size(); i++) {
            int unshifted = i < shorter - tail ? i : -1;
            wanted.add(new Wanted(
                    null, target.get(i), i >= target.size() - tail ? i + current.size() - target.size() : unshifted));
        }
        return wanted;
    }

    private void patchEntry(Entry entry, JsonNode current, Wanted wanted, boolean braced) {
        Span key = entry.key();
        Span value = entry.value();
        String name = wanted.key();
        if (key != null && name != null && !key.value().equals(name)) {
            splices.add(new Splice(key.start(), key.end(), inline(new TextNode(name))));
        }
        if (patchInside(value, current, wanted.value())) {
            return;
        }
        String anchor = value.anchor().isEmpty() ? "" : value.anchor() + " ";
        if (key == null || name == null) {
            splices.add(new Splice(value.start(), value.end(), anchor + inline(wanted.value())));
            return;
        }
        String lines = braced ? " " + inline(wanted.value()) : afterColon(name, wanted.value(), column(entry));
        int firstBreak = lines.indexOf('\n');
        if (firstBreak < 0 && value.end() > value.start() && lineStart(value.start()) <= key.start()) {
            splices.add(new Splice(value.start(), value.end(), anchor + lines.substring(1)));
        } else if (firstBreak < 0) {
            splices.add(new Splice(key.end(), value.end(), (": " + anchor).stripTrailing() + lines));
        } else {
            // A comment behind the old value stays on the key's line.
            int end = text.indexOf('\n', value.end());
            splices.add(new Splice(
                    key.end(),
                    end,
                    (": " + anchor).stripTrailing()
                            + lines.substring(0, firstBreak)
                            + text.substring(value.end(), end)
                            + lines.substring(firstBreak)));
        }
    }

    private void insert(List<Entry> entries, List<Wanted> wanted, boolean braced) {
        int previous = -1;
        for (Wanted each : wanted) {
            previous = Math.max(previous, each.entry());
            if (each.entry() >= 0) {
                continue;
            }
            String key = each.key();
            String name = key == null ? "" : inline(new TextNode(key)) + ":";
            Entry first = entries.get(0);
            if (braced) {
                String added = (name + " " + inline(each.value())).strip();
                int position = previous < 0
                        ? first.start()
                        : entries.get(previous).value().end();
                splices.add(new Splice(position, position, previous < 0 ? added + ", " : ", " + added));
            } else {
                int column = column(first);
                String added = key == null ? "- " + inline(each.value()) : name + afterColon(key, each.value(), column);
                int position = previous < 0 ? lineStart(first.start()) : nextLine(entries.get(previous));
                splices.add(new Splice(position, position, " ".repeat(column) + added + "\n"));
            }
        }
    }

    private void remove(List<Entry> entries, boolean[] kept, boolean braced) {
        int lastKept = entries.size() - 1;
        while (lastKept >= 0 && !kept[lastKept]) {
            lastKept--;
        }
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (kept[i]) {
                continue;
            }
            if (!braced) {
                splices.add(new Splice(lineStart(entry.start()), nextLine(entry), ""));
            } else if (i < lastKept) {
                splices.add(new Splice(entry.start(), entries.get(i + 1).start(), ""));
            } else {
                splices.add(new Splice(
                        entries.get(i - 1).value().end(), entry.value().end(), ""));
            }
        }
    }

    /** A value as it follows its key's colon outside braces. Later rounds use one line, which nothing around can alter. */
    private String afterColon(String key, JsonNode value, int column) {
        String standIn = key.matches("[a-z]{5,12}") ? key : "key";
        String lines = write(Trees.mapping().set(standIn, value));
        if (!firstRound || lines.endsWith("\n...\n")) {
            return " " + inline(value);
        }
        return lines.substring(lines.indexOf(':') + 1, lines.length() - 1)
                .replaceAll("\n(?!\n)", "\n" + " ".repeat(column));
    }

    private static String inline(JsonNode value) {
        return YamlWriter.inline(Trees.toNode(value));
    }

    private boolean hasExplicitKey(Entry entry) {
        return text.startsWith("? ", entry.start() - 2);
    }

    private boolean startsLine(Entry entry) {
        return (entry.key() == null ? BEFORE_ITEM : BEFORE_KEY)
                .matcher(text.substring(lineStart(entry.start()), entry.start()))
                .matches();
    }

    /** That of the key, or of the item's dash. */
    private int column(Entry entry) {
        int start = entry.key() == null ? text.lastIndexOf('-', entry.start() - 1) : entry.start();
        return start - lineStart(start);
    }

    private int lineStart(int position) {
        return text.lastIndexOf('\n', position - 1) + 1;
    }

    private int nextLine(Entry entry) {
        return text.indexOf('\n', entry.value().end()) + 1;
    }
}
