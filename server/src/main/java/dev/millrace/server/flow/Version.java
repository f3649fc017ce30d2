package dev.millrace.server.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.edit.Masking;

/**
 * The running revision. Only {@code shownText} and {@code shown} are free of secrets.
 *
 * @param yaml with LF endings
 */
record Version(
        long number, FlowSource source, String yaml, JsonNode tree, String shownText, JsonNode shown, Masking masking) {
    Plan plan() {
        return source.loaded().plan().orElseThrow();
    }

    boolean isEditable() {
        return source.text().isPresent();
    }

    @Override
    public String toString() {
        return "revision " + number;
    }
}
