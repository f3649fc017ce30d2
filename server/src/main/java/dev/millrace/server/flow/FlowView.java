package dev.millrace.server.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.Guarantee;
import dev.millrace.api.settings.Doc;
import dev.millrace.server.http.ApiError.FlowProblem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The running flow, both as it is written and with its templates written out. */
public record FlowView(
        long revision,
        String file,

        @Doc("False for a Flume or NiFi file, which must be saved as YAML before it can be edited.")
        boolean editable,

        @Doc("The YAML, with secrets masked. For a Flume or NiFi file, its translation.")
        String text,

        @Doc("The same as a tree, in which every value is text. Each `at` is a list of keys into it.")
        JsonNode definition,

        @Doc("Each before those inside it. The first is the flow itself, whose path is empty.")
        List<FlowGroup> groups,

        List<FlowTemplate> templates,
        List<FlowProcessor> processors,
        List<FlowConnection> connections,
        List<FlowService> services,
        List<FlowParameter> parameters,
        List<FlowLabel> labels,
        @Doc("The warnings and notes of the running flow.") List<FlowProblem> problems,

        @Doc("If the file was changed by hand and could not be loaded: why. Edits are refused until it is mended.")
        List<String> fileFaults) {

    /** The top left corner of a node, in pixels. */
    public record Point(double x, double y) {}

    /** A group, or one use of a template. */
    public record FlowGroup(
            String path,
            String name,
            @Nullable String parent,
            @Nullable String template,
            List<String> at,

            @Doc("Where its processors, services and groups are written: `at`, or its template.")
            List<String> body,

            @Nullable Point position) {}

    /** A template, and the paths of the groups that use it. */
    public record FlowTemplate(String name, List<String> at, List<String> uses) {}

    /** A processor. One in a template is listed for each use, with the same {@code at}. */
    public record FlowProcessor(
            String path,
            String name,
            String group,
            String type,
            List<String> at,
            List<String> relationships,

            @Doc("The relationships that nothing takes, and whose FlowFiles wait as failures.")
            List<String> kept,

            boolean disabled,
            Guarantee guarantee,
            @Nullable Point position) {}

    /** A connection, which is one entry of its taker's {@code from}. */
    public record FlowConnection(
            String from, String relationship, String to, List<String> at, long maxCount, long maxBytes) {}

    /** A service that has a name. */
    public record FlowService(String path, String name, String group, String type, List<String> at) {}

    /** A parameter as a group sees it. */
    public record FlowParameter(
            String name,
            String group,
            List<String> at,

            @Doc("True if `--param` sets it, which wins over the file.")
            boolean given) {}

    /** A note on the canvas. */
    public record FlowLabel(
            String group,
            List<String> at,
            String text,
            @Nullable Point position,
            @Doc("Its width and height.") @Nullable Point size,
            @Nullable String color) {}
}
