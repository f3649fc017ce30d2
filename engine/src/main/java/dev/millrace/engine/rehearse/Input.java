package dev.millrace.engine.rehearse;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LineBlock;
import dev.millrace.api.Lines;
import dev.millrace.api.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A FlowFile for a rehearsal. It lives in the heap, and belongs to no data folder. */
public record Input(Map<String, String> attributes, Function<Workspace, Content> content) {
    private record Event(byte[] body, Map<String, String> attributes) {}

    public static Input of(byte[] bytes, Map<String, String> attributes) {
        return new Input(attributes, workspace -> workspace.content(bytes));
    }

    /** Framed events keep their bounds and their own attributes. */
    public static Input copyOf(FlowFile flowFile) throws IOException {
        Map<String, String> attributes = flowFile.attributes();
        if (!flowFile.content().isFramed()) {
            try (InputStream in = flowFile.content().open()) {
                return of(in.readAllBytes(), attributes);
            }
        }
        List<Event> events = new ArrayList<>();
        for (Lines lines = flowFile.content().lines(flowFile); lines.next(); ) {
            byte[] body = Arrays.copyOfRange(lines.buffer(), lines.offset(), lines.offset() + lines.byteLength());
            events.add(new Event(body, lines.attributes()));
        }
        return new Input(attributes, workspace -> {
            LineBlock block = workspace.writeLines(attributes);
            events.forEach(event -> block.append(event.body()).endEvent(event.attributes()));
            return block.finish();
        });
    }
}
