package dev.millrace.server.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.server.edit.Masking;
import dev.millrace.server.edit.Trees;
import dev.millrace.server.flow.History.Past;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The routes that show the flow's history. */
public final class RevisionRoutes {
    private static final int CONTEXT_LINES = 3;

    private final FlowKeeper keeper;

    /** A page of the history. */
    public record RevisionQuery(
            @Doc("Lists only revisions before this one.") @Min("1") @Nullable
            Long before,

            @Default("50") @Min("1") @Max("500") int limit) {}

    /** Revisions, the newest first. */
    public record RevisionList(List<Revision> revisions, boolean more) {}

    /** Names a revision. */
    public record RevisionNumber(long number) {}

    /** Two revisions to compare. */
    public record DiffQuery(
            @Doc("0 is the empty flow.") @Min("0") long from,

            @Doc("By default, the running revision.") @Nullable
            Long to) {}

    /** How two revisions differ. */
    public record FlowDiff(
            long from,
            long to,
            List<FieldChange> changes,
            @Doc("A unified diff of their YAML.") String unified) {}

    /** A field that differs. A side on which it does not exist is left out. */
    public record FieldChange(
            List<String> at,
            @Nullable JsonNode before,
            @Nullable JsonNode after) {}

    public RevisionRoutes(FlowKeeper keeper) {
        this.keeper = keeper;
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/flow/revisions",
                        Role.VIEWER,
                        "Lists the flow's revisions.",
                        RevisionQuery.class,
                        RevisionList.class,
                        (query, call) -> list(query)),
                Route.get(
                        "/flow/revisions/{number}",
                        Role.VIEWER,
                        "Gives one revision.",
                        RevisionNumber.class,
                        RevisionText.class,
                        (revision, call) -> past(revision.number()).kept()),
                Route.get(
                        "/flow/diff",
                        Role.VIEWER,
                        "Compares two revisions.",
                        DiffQuery.class,
                        FlowDiff.class,
                        (query, call) ->
                                compare(query.from(), Objects.requireNonNullElse(query.to(), keeper.revision()))));
    }

    private RevisionList list(RevisionQuery query) {
        List<Revision> revisions = new ArrayList<>();
        long number = Math.min(keeper.revision(), Objects.requireNonNullElse(query.before(), Long.MAX_VALUE) - 1);
        for (; number > 0 && revisions.size() < query.limit(); number--) {
            keeper.history().find(number).ifPresent(kept -> revisions.add(kept.revision()));
        }
        return new RevisionList(revisions, number > 0);
    }

    private FlowDiff compare(long from, long to) {
        Past before = from == 0
                ? new Past(
                        new RevisionText(new Revision(0, Instant.EPOCH, "", "", ""), ""),
                        Trees.mapping(),
                        new Masking())
                : past(from);
        Past after = past(to);
        List<String> lines = before.kept().text().lines().toList();
        List<String> unified = UnifiedDiffUtils.generateUnifiedDiff(
                "revision " + from,
                "revision " + to,
                lines,
                DiffUtils.diff(lines, after.kept().text().lines().toList()),
                CONTEXT_LINES);
        return new FlowDiff(
                from,
                to,
                Trees.differences(before.tree(), after.tree()).stream()
                        .map(at -> new FieldChange(
                                at, Trees.getOrNull(before.shown(), at), Trees.getOrNull(after.shown(), at)))
                        .toList(),
                String.join("\n", unified));
    }

    private Past past(long number) {
        return keeper.history().get(number, keeper.current());
    }
}
