package dev.millrace.server.flow;

import dev.millrace.server.Client;
import dev.millrace.server.TestNode;
import java.util.List;
import java.util.Map;

/** Edits as a client writes them. A place is its keys with dots between them. */
final class Editing {
    private Editing() {}

    static Client.Reply edit(TestNode node, long base, Object... edits) {
        return node.api().patch("/flow", Map.of("base", base, "edits", List.of(edits)));
    }

    /** Edits the running revision, and expects success. */
    static FlowView save(TestNode node, Object... edits) {
        return edit(node, node.backend().flow().revision(), edits).as(FlowView.class);
    }

    static Client.Reply replace(TestNode node, long base, String text) {
        return node.api().put("/flow", Map.of("base", base, "text", text));
    }

    static Client.Reply undo(TestNode node, long number) {
        return node.api().post("/flow/revisions/" + number + "/undo", "{}");
    }

    static FlowView view(TestNode node) {
        return node.api().get("/flow").as(FlowView.class);
    }

    static Object set(String at, Object value) {
        return Map.of("op", "set", "at", keys(at), "value", value);
    }

    static Object remove(String at) {
        return Map.of("op", "remove", "at", keys(at));
    }

    static Object rename(String at, String name) {
        return Map.of("op", "rename", "at", keys(at), "name", name);
    }

    static Object wire(String op, String from, String relationship, String to) {
        return Map.of("op", op, "from", from, "relationship", relationship, "to", to);
    }

    static List<String> keys(String at) {
        return List.of(at.split("\\."));
    }
}
