package dev.millrace.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.settings.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One change to a flow's definition. */
public record Edit(
        Op op,

        @Doc("For `set`, `remove` and `rename`: the keys that lead to the field. A list's keys count from `0`.")
        List<String> at,

        @Doc("For `set`: the value. For `connect`: further keys of the connection, such as `max-count`.") @Nullable
        JsonNode value,

        @Doc("For `rename`: the new name.") @Nullable String name,

        @Doc("For `connect` and `disconnect`: the path of the feeding processor.") @Nullable
        String from,

        @Doc("Its relationship. By default, its first.") @Nullable
        String relationship,

        @Doc("The path of the taking processor.") @Nullable String to) {

    /** What an edit does. */
    public enum Op {
        /** Makes the mappings on the way. The index after a list's last adds an item. */
        SET,

        /** The connections that come from a removed processor or group go with it. */
        REMOVE,

        /** A processor or group keeps its connections, queues and state. */
        RENAME,

        /** Adds a connection, or replaces its keys. */
        CONNECT,

        /** A processor that is left with no input is disabled, and so is one whose output would be dropped. */
        DISCONNECT
    }
}
