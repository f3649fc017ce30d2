package dev.millrace.cli.remote;

import static dev.millrace.cli.client.ApiClient.and;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.client.JsonOption;
import dev.millrace.cli.client.NodeOptions;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Contents;
import dev.millrace.cli.console.Figures;
import dev.millrace.cli.console.Table;
import dev.millrace.engine.provenance.Destinations;
import dev.millrace.engine.provenance.EventDetails;
import dev.millrace.engine.provenance.EventPage;
import dev.millrace.engine.provenance.Lineage;
import dev.millrace.engine.provenance.Sources;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.monitor.status.Wording;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace provenance}. */
@Command(
        name = "provenance",
        description = "Searches what happened to FlowFiles, newest first, and follows them to both ends.")
public final class ProvenanceCommand extends NodeCommand implements Runnable {
    private static final String NONE = "No event matches.";

    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = Moment.class,
            description = "A day, a time, or '2h' ago.")
    @Nullable
    Instant from;

    @Option(names = "--to", paramLabel = "TIME", converter = Moment.class, description = "Only events before this.")
    @Nullable
    Instant to;

    @Option(names = "--processor", paramLabel = "PATH", description = "Only this processor's events.")
    @Nullable
    String processor;

    @Option(names = "--type", paramLabel = "TYPE", description = "Only events such as receive, send or drop.")
    @Nullable
    String type;

    @Option(names = "--filename", paramLabel = "NAME", description = "Only the events of a file.")
    @Nullable
    String filename;

    @Option(names = "--flowfile", paramLabel = "ID", description = "Only the events of a FlowFile.")
    @Nullable
    String flowFile;

    @Option(names = "--attribute", paramLabel = "NAME=VALUE", description = "Only events that leave this value.")
    List<String> attributes = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "The most to list. Default: ${DEFAULT-VALUE}.")
    int limit = 50;

    @Option(names = "--before", paramLabel = "PLACE", description = "Goes on where an earlier search ended.")
    @Nullable
    String before;

    @Override
    public void run() {
        StringBuilder query = new StringBuilder("provenance/events?limit=" + limit)
                .append(and("from", from) + and("to", to) + and("processor", processor))
                .append(and(
                        "type",
                        type == null ? null : type.toLowerCase(Locale.ROOT).replace('_', '-')))
                .append(and("filename", filename) + and("flowFile", flowFile) + and("before", before));
        attributes.forEach(attribute -> query.append(and("attribute", attribute)));
        ask(node, json, query.toString(), EventPage.class, page -> {
            table(page.events()).print(page.next() == null ? NONE : "No event has matched so far.");
            if (page.next() != null) {
                Console.OUT.print("To search further back, add: --before " + page.next());
            }
        });
    }

    @Command(name = "show", description = "Shows an event, its attributes before and after, and its content's state.")
    void show(@Parameters(paramLabel = "EVENT") String id, @Mixin NodeOptions at, @Mixin JsonOption form) {
        ask(chosen(at), chosen(form), ApiClient.path("provenance/events/%s", id), EventDetails.class, details -> {
            table(List.of(details.event())).print(NONE);
            Console.OUT.print("");
            attributes(details.event()).print("It has no attributes.");
            Console.OUT.print("");
            Console.OUT.print("Input: " + describe(details.input()));
            Console.OUT.print("Output: " + describe(details.output()));
            Console.OUT.print("Replay: " + details.replay());
            StoredEvent stored = details.storedInput();
            if (stored != null) {
                Console.OUT.print("The input of '" + stored.processor() + "' was stored: event " + stored.id() + ".");
            }
        });
    }

    @Command(name = "cat", description = "Writes the content after an event to standard output.")
    void cat(
            @Parameters(paramLabel = "EVENT") String id,
            @Option(names = "--input", description = "Writes the content before it.") boolean input,
            @Mixin NodeOptions at) {
        Contents.write(chosen(at)
                .connect()
                .open(ApiClient.path("provenance/events/%s/content?side=%s", id, input ? "input" : "output")));
    }

    @Command(name = "lineage", description = "Lists the events of a FlowFile, its ancestors and its descendants.")
    void lineage(@Parameters(paramLabel = "FLOWFILE") String id, @Mixin NodeOptions at, @Mixin JsonOption form) {
        ask(chosen(at), chosen(form), ApiClient.path("provenance/lineage?flowFile=%s", id), Lineage.class, lineage -> {
            table(lineage.events()).print(NONE);
            noteIfPartial(lineage.complete());
        });
    }

    @Command(
            name = "sources",
            description = "Says which source files and offsets a FlowFile or a written file is from.")
    void sources(@Parameters(paramLabel = "FLOWFILE|FILE") String what, @Mixin NodeOptions at, @Mixin JsonOption form) {
        String kind = what.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}") ? "flowFile" : "file";
        ask(chosen(at), chosen(form), ApiClient.path("provenance/sources?%s=%s", kind, what), Sources.class, found -> {
            Table table = new Table("source", ">offset", ">bytes", "processor", "time", "event");
            found.sources()
                    .forEach(each -> table.add(
                            each.address(),
                            each.offset(),
                            each.length(),
                            each.processor(),
                            Moment.text(each.time()),
                            each.event()));
            table.print("No source of it is on record.");
            noteIfPartial(found.complete());
        });
    }

    @Command(name = "destinations", description = "Says where the rows of a source file went.")
    void destinations(@Parameters(paramLabel = "FILE") String file, @Mixin NodeOptions at, @Mixin JsonOption form) {
        String query = ApiClient.path("provenance/destinations?file=%s", file);
        ask(chosen(at), chosen(form), query, Destinations.class, found -> {
            found.read().forEach(address -> Console.OUT.print("Read " + address));
            Table table = new Table("fate", "processor", "place", ">FlowFiles", ">size", "event");
            found.destinations()
                    .forEach(each -> table.add(
                            Wording.name(each.fate()),
                            each.processor(),
                            each.place(),
                            each.flowFiles(),
                            Figures.size(each.bytes()),
                            each.event()));
            table.print("No file of that name is on record.");
            noteIfPartial(found.complete());
        });
    }

    /** An option may stand before a subcommand's name as well as after it. */
    private NodeOptions chosen(NodeOptions after) {
        return after.isGiven() ? after : node;
    }

    private JsonOption chosen(JsonOption after) {
        return after.isWanted() ? after : json;
    }

    private static <T> void ask(NodeOptions at, JsonOption form, String path, Class<T> type, Consumer<T> asText) {
        ApiClient api = at.connect();
        JsonNode answer = api.get(path);
        form.print(answer, () -> asText.accept(api.as(answer, type)));
    }

    private static Table table(List<StoredEvent> events) {
        Table table = new Table("event", "time", "type", "processor", "FlowFile", ">size", "filename", "detail");
        events.forEach(event -> table.add(
                event.id(),
                Moment.text(event.time()),
                Wording.name(event.type()),
                event.processor(),
                event.flowFile(),
                Figures.size(event.size()),
                event.after().get("filename"),
                event.detail()));
        return table;
    }

    private static Table attributes(StoredEvent event) {
        SortedSet<String> names = new TreeSet<>(event.before().keySet());
        names.addAll(event.after().keySet());
        Table table = new Table("attribute", "after", "before");
        for (String name : names) {
            String after = event.after().getOrDefault(name, "(none)");
            boolean same =
                    Objects.equals(event.before().get(name), event.after().get(name));
            table.add(name, after, same ? "(the same)" : event.before().getOrDefault(name, "(none)"));
        }
        return table;
    }

    private static String describe(EventDetails.Side side) {
        return side.availability() == EventDetails.Availability.AVAILABLE
                ? Figures.size(side.size())
                : Wording.name(side.availability()) + ". " + side.note();
    }

    private static void noteIfPartial(boolean complete) {
        if (!complete) {
            Console.OUT.print("This is only a part: there is more than one answer holds, or some has expired.");
        }
    }
}
