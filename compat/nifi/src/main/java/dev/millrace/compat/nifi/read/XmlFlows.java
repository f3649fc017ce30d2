package dev.millrace.compat.nifi.read;

import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives an XML template or a {@code flow.xml} the shape of NiFi's JSON. Where the two differ, the path in a template
 * comes first.
 */
final class XmlFlows {
    private final XmlElement source;
    private final Nodes.Builder result;

    private XmlFlows(XmlElement source) {
        this.source = source;
        this.result = Nodes.fields(source.location);
    }

    static Node convert(XmlElement document) {
        if (document.first("snippet").isEmpty() && document.first("rootGroup").isEmpty()) {
            throw new MalformedException(
                    document.location,
                    "This XML is not a NiFi flow: it starts with <" + document.name
                            + ">, and not with a <template> or <flowController> that holds one.");
        }
        return new XmlFlows(document)
                .object("flowContents", XmlFlows::group, "snippet")
                .object("rootGroup", XmlFlows::group, "rootGroup")
                .list("parameterContexts", XmlFlows::context, "parameterContexts/parameterContext")
                .list("reportingTasks", XmlFlows::component, "reportingTasks/reportingTask")
                .list("parameterProviders", XmlFlows::component, "parameterProviders/parameterProvider")
                .build();
    }

    private static Node group(XmlElement group) {
        return named(group)
                .text("parameterContextName", "parameterContextId")
                .text("flowFileConcurrency", "flowfileConcurrency")
                .text("flowFileOutboundPolicy", "flowfileOutboundPolicy")
                .map("variables", "variables/entry", "variable")
                .inside("processGroups", XmlFlows::group, "processGroup")
                .inside("processors", XmlFlows::component, "processor")
                .inside("controllerServices", XmlFlows::component, "controllerService")
                .inside("connections", XmlFlows::connection, "connection")
                .inside("inputPorts", XmlFlows::component, "inputPort")
                .inside("outputPorts", XmlFlows::component, "outputPort")
                .inside("funnels", XmlFlows::component, "funnel")
                .inside("labels", XmlFlows::label, "label")
                .inside("remoteProcessGroups", XmlFlows::component, "remoteProcessGroup")
                .build();
    }

    private static Node component(XmlElement component) {
        return named(component)
                .text("type", "type", "class")
                .map("properties", "config/properties/entry", "properties/entry", "property")
                .text("annotationData", "config/annotationData", "annotationData")
                .text("scheduledState", "state", "scheduledState")
                .text("schedulingStrategy", "config/schedulingStrategy", "schedulingStrategy")
                .text("schedulingPeriod", "config/schedulingPeriod", "schedulingPeriod")
                .text("allowRemoteAccess", "allowRemoteAccess")
                .text("executionNode", "config/executionNode", "executionNode")
                .text("penaltyDuration", "config/penaltyDuration", "penalizationPeriod")
                .text("yieldDuration", "config/yieldDuration", "yieldPeriod")
                .text("runDurationMillis", "config/runDurationMillis", "runDurationNanos")
                .text(
                        "concurrentlySchedulableTaskCount",
                        "config/concurrentlySchedulableTaskCount",
                        "maxConcurrentTasks")
                .text("retryCount", "config/retryCount", "retryCount")
                .text("backoffMechanism", "config/backoffMechanism", "backoffMechanism")
                .text("maxBackoffPeriod", "config/maxBackoffPeriod", "maxBackoffPeriod")
                .relationships("autoTerminatedRelationships", "autoTerminate", "autoTerminatedRelationship")
                .relationships("retriedRelationships", "retry", "retriedRelationship")
                .build();
    }

    private static Node connection(XmlElement connection) {
        XmlFlows converted = named(connection)
                .list("selectedRelationships", XmlFlows::value, "selectedRelationships", "relationship")
                .list("prioritizers", XmlFlows::value, "prioritizers", "queuePrioritizerClass")
                .text("backPressureObjectThreshold", "backPressureObjectThreshold", "maxWorkQueueSize")
                .text("backPressureDataSizeThreshold", "backPressureDataSizeThreshold", "maxWorkQueueDataSize")
                .text("flowFileExpiration", "flowFileExpiration")
                .text("loadBalanceStrategy", "loadBalanceStrategy")
                .text("partitioningAttribute", "partitioningAttribute", "loadBalancePartitionAttribute")
                .text("loadBalanceCompression", "loadBalanceCompression");
        for (String end : List.of("source", "destination")) {
            converted.result.put(
                    end,
                    new XmlFlows(connection)
                            .text("id", end + "/id", end + "Id")
                            .text("groupId", end + "/groupId", end + "GroupId")
                            .text("type", end + "/type", end + "Type")
                            .build());
        }
        return converted.build();
    }

    private static Node context(XmlElement context) {
        return named(context)
                .list("inheritedParameterContexts", XmlFlows::value, "inheritedParameterContextId")
                .list(
                        "parameters",
                        parameter -> named(parameter)
                                .text("sensitive", "sensitive")
                                .text("value", "value")
                                .build(),
                        "parameter")
                .build();
    }

    private static XmlFlows named(XmlElement element) {
        return new XmlFlows(element)
                .text("identifier", "id")
                .text("name", "name")
                .object(
                        "position",
                        position -> new XmlFlows(position)
                                .text("x", "x")
                                .text("y", "y")
                                .build(),
                        "position");
    }

    private static Node label(XmlElement label) {
        return named(label)
                .text("label", "label", "value")
                .text("width", "width", "size/width")
                .text("height", "height", "size/height")
                .map("style", "style/entry", "styles/style")
                .build();
    }

    /** UpdateAttribute keeps its advanced rules as XML of their own, whatever the file's form is. */
    static Node criteria(XmlElement criteria) {
        Function<XmlElement, Node> action = element -> new XmlFlows(element)
                .text("attribute", "attribute")
                .text("value", "value")
                .build();
        return new XmlFlows(criteria)
                .text("flowFilePolicy", "flowFilePolicy")
                .list(
                        "rules",
                        rule -> named(rule)
                                .list("conditions", XmlFlows::value, "conditions/expression")
                                .list("actions", action, "actions")
                                .build(),
                        "rules")
                .build();
    }

    private static Node value(XmlElement element) {
        return new Node.Text(element.text(), element.location);
    }

    private XmlFlows text(String key, String... paths) {
        return object(key, XmlFlows::value, paths);
    }

    private XmlFlows object(String key, Function<XmlElement, Node> convert, String... paths) {
        at(paths).findFirst().ifPresent(element -> result.put(key, convert.apply(element)));
        return this;
    }

    private XmlFlows list(String key, Function<XmlElement, Node> convert, String... paths) {
        result.put(key, new Node.Items(at(paths).map(convert).toList(), source.location));
        return this;
    }

    /** A template's inner groups wrap their parts in {@code contents}, and its outermost one does not. */
    private XmlFlows inside(String key, Function<XmlElement, Node> convert, String inFlowXml) {
        return list(key, convert, key, "contents/" + key, inFlowXml);
    }

    private XmlFlows map(String key, String... paths) {
        Nodes.Builder entries = Nodes.fields(source.location);
        at(paths).forEach(entry -> {
            Optional<XmlElement> name = entry.first("key").or(() -> entry.first("name"));
            entry.first("value")
                    .or(() -> Optional.of(entry).filter(style -> style.name.equals("style")))
                    .ifPresent(value -> name.ifPresent(known -> entries.put(known.text(), value(value))));
        });
        result.put(key, entries.build());
        return this;
    }

    private XmlFlows relationships(String key, String flagInTemplate, String inFlowXml) {
        Stream<XmlElement> flagged = at("relationships")
                .filter(relationship -> relationship.all(flagInTemplate).stream()
                        .anyMatch(flag -> flag.text().equals("true")))
                .flatMap(relationship -> relationship.first("name").stream());
        List<Node> names = Stream.concat(flagged, at(inFlowXml, "config/" + key))
                .map(XmlFlows::value)
                .toList();
        result.put(key, new Node.Items(names, source.location));
        return this;
    }

    private Stream<XmlElement> at(String... paths) {
        return Stream.of(paths).flatMap(path -> source.all(path).stream());
    }

    private Node build() {
        return result.build();
    }
}
