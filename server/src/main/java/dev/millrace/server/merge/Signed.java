package dev.millrace.server.merge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.http.Json;
import dev.millrace.server.live.QueueRoutes;
import dev.millrace.server.live.SampleRoutes;
import dev.millrace.server.store.ProvenanceRoutes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Places in queues and ids of events mean something on one node only, so in a cluster they end in {@code @NODE}. */
public final class Signed {
    /** The fields of requests that hold one. */
    private static final Set<String> IN_REQUESTS = Set.of("place", "id", "start", "before");

    private Signed() {}

    public static String by(String node, String local) {
        return local + "@" + node;
    }

    public static Optional<String> node(String signed) {
        int at = signed.indexOf('@');
        return at < 0 ? Optional.empty() : Optional.of(signed.substring(at + 1));
    }

    public static String local(String signed) {
        return signed.replaceFirst("@.*", "");
    }

    /** A request for queued FlowFiles or events, as the node that has them understands it. */
    public static <Q extends Record> Q stripped(Q request, Class<Q> type) {
        Class<?> owner = type.getEnclosingClass();
        if (owner != QueueRoutes.class && owner != ProvenanceRoutes.class && owner != SampleRoutes.class) {
            return request;
        }
        ObjectNode tree = Json.MAPPER.valueToTree(request);
        for (JsonNode holder : List.of(tree, tree.path("queued"))) {
            for (String field : IN_REQUESTS) {
                if (holder instanceof ObjectNode fields && fields.path(field).isTextual()) {
                    fields.put(field, local(fields.path(field).asText()));
                }
            }
        }
        return Json.MAPPER.convertValue(tree, type);
    }
}
