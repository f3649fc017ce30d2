package dev.millrace.server.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.edit.Edit;
import dev.millrace.server.edit.Edits;
import dev.millrace.server.edit.Merge;
import dev.millrace.server.edit.Outline;
import dev.millrace.server.edit.Renames;
import dev.millrace.server.edit.Secrets;
import dev.millrace.server.edit.Trees;
import dev.millrace.server.edit.YamlPatch;
import dev.millrace.server.flow.FlowRoutes.FlowCheck;
import dev.millrace.server.flow.History.Past;
import dev.millrace.server.http.ApiError;
import dev.millrace.server.http.ApiError.Conflict;
import dev.millrace.server.http.ApiError.FlowProblem;
import dev.millrace.server.http.ApiException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns each kind of change into a function from the running revision to the YAML that is to follow it. */
public final class FlowEditor {
    private static final int MOST_SEARCHED = 50;
    private static final int LONGEST_QUOTED = 100;

    private final FlowKeeper keeper;
    private final History history;

    public FlowEditor(FlowKeeper keeper) {
        this.keeper = keeper;
        this.history = keeper.history();
    }

    /** Plans the running flow with one processor defined anew, and saves nothing. */
    public Plan planWith(String path, JsonNode processor) {
        Version running = keeper.current();
        List<String> at = new Outline(running.tree())
                .processor(path)
                .orElseThrow(() -> ApiException.notFound("The flow has no processor '" + path + "'."))
                .at();
        Edit edit = new Edit(Edit.Op.SET, at, processor, null, null, null, null);
        JsonNode tree = Edits.apply(running.tree(), List.of(edit), running.plan(), running.masking()::unmask);
        LoadedFlow loaded = keeper.loader().plan((Node.Fields) Trees.toNode(tree));
        return loaded.plan()
                .orElseThrow(() -> FlowProblems.refusal(FlowProblems.of(source(running, YamlPatch.write(tree)))));
    }

    Function<Version, String> edits(long base, List<Edit> edits) {
        return running -> {
            Past from = history.get(base, running);
            JsonNode yours = Edits.apply(from.tree(), edits, running.plan(), from.masking()::unmask);
            return written(running, running.yaml(), merged(from, yours, running));
        };
    }

    Function<Version, String> text(long base, String given) {
        return running -> {
            Past from = history.get(base, running);
            String text = FlowSource.withLineFeeds(given);
            JsonNode yours =
                    Trees.parse(text).orElseThrow(() -> FlowProblems.refusal(FlowProblems.of(source(running, text))));
            return written(
                    running,
                    mergedText(from, text, running),
                    merged(from, from.masking().unmask(yours), running));
        };
    }

    Function<Version, String> restoring(long number) {
        return running -> {
            Past past = history.get(number, running);
            return written(
                    running,
                    past.masking().unmaskComments(past.kept().text()),
                    Renames.followBack(running.tree(), past.tree()));
        };
    }

    Function<Version, String> undoing(long number) {
        return running -> {
            Past after = history.get(number, running);
            if (history.find(number - 1).isEmpty()) {
                throw ApiException.refused("Revision " + number + " cannot be undone, as none is kept before it.");
            }
            Past before = history.get(number - 1, running);
            return written(
                    running,
                    mergedText(after, before.kept().text(), running),
                    Renames.followBack(running.tree(), merged(after, before.tree(), running)));
        };
    }

    /** Says what saving would give, but for what only the engine can refuse. */
    FlowCheck check(Function<Version, String> change) {
        Version running = keeper.current();
        try {
            FlowSource source = source(running, change.apply(running));
            return new FlowCheck(
                    source.loaded().plan().isPresent(), FlowProblems.of(source), history.masked(source, running));
        } catch (ApiException refusal) {
            List<FlowProblem> problems = refusal.error().problems();
            if (problems == null) {
                throw refusal;
            }
            return new FlowCheck(false, problems, "");
        }
    }

    private FlowSource source(Version running, String yaml) {
        return FlowSource.of(running.source().file(), yaml, keeper.loader());
    }

    private static String mergedText(Past base, String yours, Version running) {
        String text = base.kept().text().equals(running.shownText())
                ? yours
                : Merge.lines(base.kept().text(), yours, running.shownText());
        return Trees.parse(text).isPresent() ? running.masking().unmaskComments(text) : running.yaml();
    }

    private JsonNode merged(Past base, JsonNode yours, Version running) {
        Merge merge = Merge.of(base.tree(), yours, running.tree());
        if (merge.conflicts().isEmpty()) {
            return merge.tree();
        }
        JsonNode shown = secrets(yours, base.shown()).masked();
        List<Conflict> conflicts = merge.conflicts().stream()
                .map(at -> new Conflict(
                        at,
                        Trees.getOrNull(base.shown(), at),
                        Trees.getOrNull(shown, at),
                        Trees.getOrNull(running.shown(), at),
                        lastAuthor(at, base.kept().revision().number(), running)))
                .toList();
        Conflict first = conflicts.get(0);
        throw new ApiException(
                409,
                new ApiError(
                        "conflict",
                        "'%s' was changed meanwhile by %s, to %s, and yours is %s. Nothing was saved."
                                .formatted(
                                        String.join(".", first.at()),
                                        first.author(),
                                        brief(first.theirs()),
                                        brief(first.yours())),
                        null,
                        null,
                        conflicts));
    }

    private static String brief(@Nullable JsonNode value) {
        String text = Objects.toString(value, "nothing");
        return text.length() <= LONGEST_QUOTED ? text : text.substring(0, LONGEST_QUOTED) + "…";
    }

    private String lastAuthor(List<String> at, long base, Version running) {
        Past later = history.get(running.number(), running);
        for (long number = running.number() - 1;
                number > Math.max(base, running.number() - MOST_SEARCHED)
                        && history.find(number).isPresent();
                number--) {
            Past earlier = history.get(number, running);
            if (!Trees.get(earlier.tree(), at).equals(Trees.get(running.tree(), at))) {
                break;
            }
            later = earlier;
        }
        return later.kept().revision().author();
    }

    /** The tree in the words and layout of some text. */
    private String written(Version running, String text, JsonNode tree) {
        List<FlowProblem> lost = secrets(tree, running.shown()).lost().stream()
                .filter(at -> !Trees.get(tree, at).equals(Trees.get(running.tree(), at)))
                .map(at -> new FlowProblem(
                        Problem.Severity.ERROR,
                        "'" + String.join(".", at)
                                + "' holds a mask, and the secret behind it is not known here. Type the whole value again.",
                        1,
                        1,
                        at))
                .toList();
        if (!lost.isEmpty()) {
            throw FlowProblems.refusal(lost);
        }
        Optional<String> patched = YamlPatch.apply(text, tree).or(() -> YamlPatch.apply(running.yaml(), tree));
        return patched.orElseThrow(() -> ApiException.refused(
                "This change cannot be written into the file, as when it removes an anchor that an alias uses, or"
                        + " passes a limit of flow files. Make it in the YAML."));
    }

    private Secrets secrets(JsonNode tree, JsonNode earlier) {
        return new Secrets(tree, earlier, keeper.loader().catalog());
    }
}
