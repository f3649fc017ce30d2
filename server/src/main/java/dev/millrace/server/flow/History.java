package dev.millrace.server.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.Log;
import dev.millrace.flow.FlowLoader;
import dev.millrace.server.edit.Masking;
import dev.millrace.server.edit.Secrets;
import dev.millrace.server.edit.Trees;
import dev.millrace.server.http.ApiException;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Numbers and keeps revisions. The store gets them masked; the secrets of those that this process has run stay in its
 * memory. A store that fails never stops the flow, since the file is the truth.
 */
final class History {
    private static final int MOST_NAMED = 3;

    private final RevisionStore store;
    private final FlowLoader loader;
    private final Clock clock;
    private final Log log;
    private final Map<Long, Masking> maskings = new ConcurrentHashMap<>();
    private final Map<Long, RevisionText> unstored = new ConcurrentHashMap<>();

    /** A revision, with what its masks stand for as far as that is known. */
    record Past(RevisionText kept, JsonNode shown, Masking masking) {
        JsonNode tree() {
            return masking.unmask(shown);
        }
    }

    History(RevisionStore store, FlowLoader loader, Clock clock, Log log) {
        this.store = store;
        this.loader = loader;
        this.clock = clock;
        this.log = log;
    }

    /** Notes the flow that a process starts with, which is a new revision unless it is the latest. */
    Version begin(FlowSource source) {
        long latest = 0;
        try {
            latest = store.latest();
        } catch (IOException e) {
            log.warn("Cannot list the flow's revisions: " + e);
        }
        Optional<RevisionText> last = find(latest);
        JsonNode before = last.flatMap(kept -> Trees.parse(kept.text())).orElseGet(Trees::mapping);
        Version same = version(latest, source, before);
        if (last.filter(kept -> kept.text().equals(same.shownText())).isPresent()) {
            maskings.put(latest, same.masking());
            return same;
        }
        Version next = new Version(
                latest + 1, source, same.yaml(), same.tree(), same.shownText(), same.shown(), same.masking());
        return keep(next, FlowKeeper.FILE, last.isEmpty() ? "Start" : describe(before, next.shown()));
    }

    /** Notes the flow that runs after another. */
    Version follow(Version previous, FlowSource source, String author, @Nullable String message) {
        if (source.yaml(loader).equals(previous.yaml())
                && source.file().equals(previous.source().file())) {
            return version(previous.number(), source, previous.shown());
        }
        Version next = version(previous.number() + 1, source, previous.shown());
        return keep(next, author, messageOr(message, previous, next));
    }

    /** The revision with which a cluster would begin. Nothing is noted. */
    Published first(FlowSource source, long number) {
        Version version = version(number, source, Trees.mapping());
        return new Published(text(version, FlowKeeper.FILE, "Start"), version.yaml());
    }

    /** The revision that would follow another in a cluster. Nothing is noted. */
    Published draft(Version previous, FlowSource source, String author, @Nullable String message) {
        Version next = version(previous.number() + 1, source, previous.shown());
        return new Published(text(next, author, messageOr(message, previous, next)), next.yaml());
    }

    /** Makes a cluster's revision the running one. */
    Version take(Published revision, FlowSource source) {
        JsonNode shown = Trees.parse(revision.masked().text()).orElseGet(Trees::mapping);
        Version version = version(revision.number(), source, shown);
        maskings.put(version.number(), version.masking());
        note(revision.masked());
        return version;
    }

    /** Keeps a revision that has its number already. */
    void note(RevisionText revision) {
        long number = revision.revision().number();
        try {
            if (!find(number).equals(Optional.of(revision))) {
                store.add(revision);
            }
        } catch (IOException e) {
            unstored.put(number, revision);
            log.warn("Revision " + number + " of the flow runs, but a restart will forget it: " + e);
        }
    }

    Optional<RevisionText> find(long number) {
        try {
            return unstored.containsKey(number) ? Optional.of(unstored.get(number)) : store.get(number);
        } catch (IOException e) {
            log.warn("Cannot read revision " + number + " of the flow: "
                    + e.getClass().getSimpleName());
            return Optional.empty();
        }
    }

    /** The secrets of a revision from before this process are taken to be those of the running one. */
    Past get(long number, Version running) {
        RevisionText kept = find(number)
                .orElseThrow(() -> ApiException.notFound(
                        "There is no revision " + number + ". The running one is " + running.number() + "."));
        JsonNode shown = number == running.number()
                ? running.shown()
                : Trees.parse(kept.text()).orElseGet(Trees::mapping);
        return new Past(kept, shown, maskings.getOrDefault(number, running.masking()));
    }

    /** The text of a flow that is not saved, as it may be shown, or "" if it is not YAML. */
    String masked(FlowSource draft, Version running) {
        return Trees.parse(draft.yaml(loader)).isEmpty()
                ? ""
                : version(0, draft, running.shown()).shownText();
    }

    private Version version(long number, FlowSource source, JsonNode earlier) {
        String yaml = source.yaml(loader);
        JsonNode tree = Trees.parse(yaml).orElseThrow();
        JsonNode shown = new Secrets(tree, earlier, loader.catalog()).masked();
        Masking masking = new Masking();
        return new Version(number, source, yaml, tree, masking.mask(yaml, tree, shown), shown, masking);
    }

    private Version keep(Version version, String author, String message) {
        maskings.put(version.number(), version.masking());
        note(text(version, author, message));
        return version;
    }

    private RevisionText text(Version version, String author, String message) {
        String file = version.source().file().toString();
        return new RevisionText(
                new Revision(version.number(), clock.instant(), author, message, file), version.shownText());
    }

    private static String messageOr(@Nullable String message, Version previous, Version next) {
        return message == null || message.isBlank() ? describe(previous.tree(), next.tree()) : message;
    }

    private static String describe(JsonNode before, JsonNode after) {
        List<List<String>> places = Trees.differences(before, after);
        if (places.isEmpty()) {
            return "Change comments, order or layout";
        }
        String named = places.stream()
                .limit(MOST_NAMED)
                .map(at -> (Trees.get(before, at).isMissingNode()
                                ? "add "
                                : Trees.get(after, at).isMissingNode() ? "remove " : "change ")
                        + String.join(".", at))
                .collect(Collectors.joining(", "));
        return Character.toUpperCase(named.charAt(0))
                + named.substring(1)
                + (places.size() > MOST_NAMED ? ", and " + (places.size() - MOST_NAMED) + " more" : "");
    }
}
