package dev.millrace.engine.run;

import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.UUID;

/**
 * A FlowFile as it left a processor. Unlike its content, this stays readable.
 *
 * @param head the first bytes of the content
 * @param truncated whether the content has more
 */
public record Sample(
        UUID id, String relationship, long size, Map<String, String> attributes, byte[] head, boolean truncated) {
    /** Content that cannot be read gives no bytes: taking a sample must not fail the work that it looks at. */
    public static Sample of(FlowFile flowFile, String relationship, int maxBytes) {
        byte[] head;
        boolean truncated;
        try (InputStream in = flowFile.content().open()) {
            head = in.readNBytes(maxBytes);
            truncated = in.read() >= 0;
        } catch (IOException | DataException e) {
            head = new byte[0];
            truncated = true;
        }
        return new Sample(
                flowFile.id(), relationship, flowFile.content().size(), flowFile.attributes(), head, truncated);
    }
}
