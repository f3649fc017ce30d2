package dev.millrace.server.flow;

import dev.millrace.api.Log;
import dev.millrace.api.settings.Doc;
import dev.millrace.flow.yaml.YamlReader;
import dev.millrace.server.edit.Edit;
import dev.millrace.server.edit.Outline;
import dev.millrace.server.flow.FlowView.Point;
import dev.millrace.server.flow.RevisionRoutes.RevisionNumber;
import dev.millrace.server.http.ApiError.FlowProblem;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Call;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes that show and edit the flow. */
public final class FlowRoutes {
    /** JSON's escapes make a flow's text longer. */
    private static final int LARGEST_FLOW = YamlReader.MAX_CHARACTERS + YamlReader.MAX_CHARACTERS / 4;

    private static final int LONGEST_MESSAGE = 1000;
    static final String BASE = "The revision that the change was made to. What others changed since is merged.";
    static final String MESSAGE = "For the history. By default it names what changed.";

    private final FlowKeeper keeper;
    private final FlowEditor editor;
    private final Positions positions;

    /** Changes to fields, which are made all together or not at all. */
    public record FlowEdits(
            @Doc(BASE) long base,
            List<Edit> edits,
            @Doc(MESSAGE) @Nullable String message) {}

    /** The whole flow. A masked secret keeps its value. */
    public record FlowText(
            @Doc(BASE) long base,
            String text,
            @Doc(MESSAGE) @Nullable String message) {}

    /** A change to check, given as {@code text} or as {@code edits}. */
    public record FlowDraft(long base, @Nullable String text, List<Edit> edits) {}

    /** What saving a draft would give. */
    public record FlowCheck(
            @Doc("False if any problem is an error.") boolean ok,
            List<FlowProblem> problems,

            @Doc("The YAML that would be written, with secrets masked.")
            String text) {}

    /** Where to save a Flume or NiFi flow. */
    public record SaveAsYaml(
            @Doc("A new file beside the flow's. By default its name, ending in `.yaml`.") @Nullable
            String name) {}

    /** Nodes that were moved. */
    public record Moves(
            @Doc("By the path of a processor.") Map<String, Point> processors,
            @Doc("By the path of a group.") Map<String, Point> groups,

            @Doc("The path of a group whose nodes first go back to where the file, or the layout, puts them.") @Nullable
            String reset) {}

    public FlowRoutes(FlowKeeper keeper, Path data, Log log) {
        this.keeper = keeper;
        this.editor = new FlowEditor(keeper);
        this.positions = new Positions(keeper.positions(data), log);
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/flow",
                        Role.VIEWER,
                        "Gives the running flow.",
                        None.class,
                        FlowView.class,
                        (none, call) -> view(keeper.current())),
                Route.patch(
                        "/flow",
                        Role.ADMIN,
                        "Changes fields of the flow.",
                        FlowEdits.class,
                        FlowView.class,
                        (change, call) -> save(editor.edits(change.base(), change.edits()), change.message(), call)),
                Route.put(
                                "/flow",
                                Role.ADMIN,
                                "Replaces the flow's text.",
                                FlowText.class,
                                FlowView.class,
                                (change, call) ->
                                        save(editor.text(change.base(), change.text()), change.message(), call))
                        .withBodyUpTo(LARGEST_FLOW),
                Route.post(
                                "/flow/check",
                                Role.ADMIN,
                                "Checks a change, and saves nothing.",
                                FlowDraft.class,
                                FlowCheck.class,
                                (draft, call) -> check(draft))
                        .withBodyUpTo(LARGEST_FLOW),
                Route.post(
                        "/flow/save-as-yaml",
                        Role.ADMIN,
                        "Writes a Flume or NiFi flow as YAML, and runs that file.",
                        SaveAsYaml.class,
                        FlowView.class,
                        (save, call) -> view(
                                keeper.saveAsYaml(save.name(), call.caller().name()))),
                Route.put(
                        "/flow/positions",
                        Role.OPERATOR,
                        "Keeps nodes where they were moved to.",
                        Moves.class,
                        None.class,
                        (moves, call) -> move(moves)),
                Route.post(
                        "/flow/revisions/{number}/restore",
                        Role.ADMIN,
                        "Makes the flow what it was in a revision.",
                        RevisionNumber.class,
                        FlowView.class,
                        (past, call) ->
                                save(editor.restoring(past.number()), "Restore revision " + past.number(), call)),
                Route.post(
                        "/flow/revisions/{number}/undo",
                        Role.ADMIN,
                        "Takes back what one revision changed, and keeps later changes.",
                        RevisionNumber.class,
                        FlowView.class,
                        (past, call) -> save(editor.undoing(past.number()), "Undo revision " + past.number(), call)));
    }

    private FlowView view(Version version) {
        return FlowViews.of(version, keeper, positions.moved());
    }

    private FlowView save(Function<Version, String> change, @Nullable String message, Call call) {
        if (message != null && message.length() > LONGEST_MESSAGE) {
            throw ApiException.badField("message", "'message' may have " + LONGEST_MESSAGE + " characters at most.");
        }
        Version saved = keeper.save(change, call.caller().name(), message);
        positions.rename(new Outline(saved.shown()).renames());
        return view(saved);
    }

    private None move(Moves moves) {
        positions.move(moves);
        return None.NONE;
    }

    private FlowCheck check(FlowDraft draft) {
        String text = draft.text();
        if (text != null && !draft.edits().isEmpty()) {
            throw ApiException.badField("edits", "Give 'text' or 'edits', not both.");
        }
        return editor.check(text == null ? editor.edits(draft.base(), draft.edits()) : editor.text(draft.base(), text));
    }
}
