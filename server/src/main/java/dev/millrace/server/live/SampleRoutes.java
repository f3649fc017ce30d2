package dev.millrace.server.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.DataException;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.engine.Engine;
import dev.millrace.engine.rehearse.Input;
import dev.millrace.engine.rehearse.Preview;
import dev.millrace.engine.run.Sample;
import dev.millrace.engine.store.Item;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Shows samples of data: what passes a relationship, and what a step would make of an input. */
public final class SampleRoutes {
    private static final int MOST_INPUT_BYTES = 16 << 20;
    private static final int MOST_BODY_BYTES = 4 << 20;
    static final String BYTES = "How much of each FlowFile's content to show.";

    private final Engine engine;
    private final BiFunction<String, JsonNode, Plan> unsaved;

    /** Asks for the next FlowFiles that leave a processor. */
    public record TapQuery(
            @Doc("The processor. For a connection, that is its `from`.")
            String path,

            @Doc("Left out, all its relationships are tapped.") @Nullable
            String relationship,

            @Doc("The answer comes once this many have passed.") @Default("10") @Min("1") @Max("100")
            int count,

            @Doc("Or after this many seconds.") @Default("5") @Min("1") @Max("30")
            int seconds,

            @Doc(BYTES) @Default("4096") @Min("0") @Max("65536")
            int bytes) {}

    /** What passed. */
    public record TapSamples(List<SampledFlowFile> flowFiles) {}

    /** A FlowFile as it left a processor, with the start of its content. */
    public record SampledFlowFile(
            String id,
            String relationship,
            long size,
            @Doc("Why it failed.") @Nullable String cause,
            Map<String, String> attributes,
            @Doc("The start of the content, as UTF-8.") String text,
            @Doc("The same, undecoded.") byte[] bytes,
            @Doc("Whether the content goes on.") boolean truncated) {}

    /** Asks what a step would do. It has one of `text`, `content` and `queued`. */
    public record PreviewRequest(
            @Doc("The step, which may be stopped or disabled.")
            String path,

            @Doc("The processor as the flow's file would have it, with `type`. Left out, the saved one runs.") @Nullable
            JsonNode processor,

            @Doc("A pasted sample.") @Nullable String text,
            @Doc("A sample that is not text.") byte @Nullable [] content,

            @Doc("A sample from any queue, of 16 MB at most.")
            QueueRoutes.@Nullable QueuePlace queued,

            @Doc("The sample's attributes. They win over those of a queued one.")
            Map<String, String> attributes,

            @Doc(BYTES) @Default("65536") @Min("0") @Max("262144")
            int bytes) {}

    /** What the step made. None of it went anywhere. */
    public record PreviewResult(
            @Doc("The first 20 outputs of each relationship.")
            List<SampledFlowFile> flowFiles,

            @Doc("How many outputs each relationship got.") Map<String, Long> counts,
            @Doc("What the step logged.") List<String> log) {}

    /** The second argument plans the flow with one processor defined anew, and saves nothing. */
    public SampleRoutes(Engine engine, BiFunction<String, JsonNode, Plan> unsaved) {
        this.engine = engine;
        this.unsaved = unsaved;
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/tap",
                        Role.OPERATOR,
                        "Waits for the next FlowFiles that leave a processor, and shows them.",
                        TapQuery.class,
                        TapSamples.class,
                        (query, call) -> new TapSamples(shown(engine.tap(
                                query.path(),
                                Optional.ofNullable(query.relationship()),
                                query.count(),
                                query.bytes(),
                                Duration.ofSeconds(query.seconds()))))),
                Route.post(
                                "/preview",
                                Role.OPERATOR,
                                "Runs a step on a sample, and sends nothing. Unsaved settings need the role admin.",
                                PreviewRequest.class,
                                PreviewResult.class,
                                (request, call) ->
                                        preview(request, call.caller().role()))
                        .withBodyUpTo(MOST_BODY_BYTES));
    }

    private PreviewResult preview(PreviewRequest request, Role role) throws IOException, InterruptedException {
        JsonNode processor = request.processor();
        if (processor != null && !role.includes(Role.ADMIN)) {
            throw ApiException.forbidden("Unsaved settings can run code, as an edit can, so they need the role admin.");
        }
        Input input = input(request);
        Plan plan = processor == null ? engine.plan() : unsaved.apply(request.path(), processor);
        Preview result = Preview.of(plan, request.path(), input, request.bytes(), engine.environment());
        return new PreviewResult(shown(result.outputs()), result.counts(), result.log());
    }

    private Input input(PreviewRequest request) throws IOException {
        String text = request.text();
        byte[] content = request.content();
        QueueRoutes.QueuePlace queued = request.queued();
        if (text != null && content == null && queued == null) {
            return Input.of(text.getBytes(UTF_8), request.attributes());
        } else if (text == null && content != null && queued == null) {
            return Input.of(content, request.attributes());
        } else if (text != null || content != null || queued == null) {
            throw ApiException.badRequest("A preview needs one sample. Give one of 'text', 'content' and 'queued'.");
        }
        Item item = QueueRoutes.find(engine, queued, queued.place()).item();
        if (item.content().size() > MOST_INPUT_BYTES) {
            throw ApiException.refused("That FlowFile has " + item.content().size()
                    + " bytes, and a preview takes 16 MB at most. Paste a part of it.");
        }
        try {
            return Input.copyOf(item.with(request.attributes()));
        } catch (DataException e) {
            QueueRoutes.find(engine, queued, queued.place());
            throw ApiException.refused(String.valueOf(e.getMessage()));
        }
    }

    private static List<SampledFlowFile> shown(List<Sample> samples) {
        return samples.stream()
                .map(sample -> new SampledFlowFile(
                        sample.id().toString(),
                        sample.relationship(),
                        sample.size(),
                        sample.attributes().get(Workspace.FAILURE_CAUSE),
                        new TreeMap<>(sample.attributes()),
                        new String(sample.head(), UTF_8),
                        sample.head(),
                        sample.truncated()))
                .toList();
    }
}
