package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import java.util.List;
import java.util.Optional;

/**
 * A translated flow, and what its parts were in NiFi.
 *
 * @param leftOut NiFi's tasks that belong to no flow, each in a few words
 */
public record Result(
        Node.Fields flow,
        List<Problem> problems,
        List<Part> parts,
        List<Queue> queues,
        List<Offer> offers,
        List<String> leftOut) {
    /**
     * A processor.
     *
     * @param path its path here
     * @param type its type here, unless it is a placeholder
     */
    public record Part(String path, String nifiType, Optional<String> type, Element element) {}

    /** One of NiFi's connections, with the paths of its ends. */
    public record Queue(String from, String to, Element source, Element element) {}

    /**
     * A ListFile and the FetchFile behind it.
     *
     * @param obstacle why they cannot become one CollectFiles
     */
    public record Offer(String list, String fetch, Optional<String> obstacle) {}
}
