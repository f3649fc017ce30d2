package dev.millrace.cli;

import dev.millrace.cli.client.ApiClient;
import dev.millrace.server.live.QueueRoutes.QueueList;
import dev.millrace.server.live.QueueRoutes.QueuePage;
import dev.millrace.server.live.QueueRoutes.QueueSummary;
import dev.millrace.server.live.QueueRoutes.QueuedFlowFile;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The queues of a running flow, through its API. */
record ServedQueues(ApiClient api) implements Queues {
    private static final int PAGE = 1000;

    @Override
    public List<Listed> list() {
        // Causes quote data, which a viewer may not see.
        boolean withCauses = !api.get("session").path("role").asText().equals("viewer");
        return api.as(api.get("queues"), QueueList.class).queues().stream()
                .map(queue -> listed(queue, withCauses))
                .toList();
    }

    @Override
    public void read(String path, Side side, Consumer<InputStream> action) {
        forEach(
                path,
                side,
                Long.MAX_VALUE,
                flowFile -> action.accept(api.open(ApiClient.path(
                        "queues/download?path=%s&kind=%s&place=%s", path, kind(side), flowFile.place()))));
    }

    @Override
    public long retry(String path, String target) {
        return api.send("POST", "queues/retry", Map.of("path", path, "to", target))
                .path("count")
                .asLong();
    }

    @Override
    public long drop(String path, Side side) {
        return api.send("POST", "queues/empty", Map.of("path", path, "kind", kind(side)))
                .path("count")
                .asLong();
    }

    private Listed listed(QueueSummary queue, boolean withCauses) {
        State state =
                switch (queue.kind()) {
                    case INPUT -> queue.penalized() == queue.count() ? State.PENALISED : State.WAITING;
                    case FAILURE -> State.FAILED;
                    case HELD -> State.HELD;
                };
        Causes causes = new Causes();
        if (state == State.FAILED && withCauses) {
            forEach(queue.path(), Side.FAILURE, PAGE, flowFile -> causes.add(flowFile.cause()));
            if (queue.count() > PAGE) {
                causes.counts.put("Later ones, whose causes were not read.", queue.count() - PAGE);
            }
        }
        String from = queue.from() == null ? null : queue.from() + "." + queue.relationship();
        return new Listed(queue.path(), state, from, queue.count(), queue.bytes(), causes.counts);
    }

    /** Reads no more than the queue held at first, as it may grow as fast as it is read. */
    private void forEach(String path, Side side, long most, Consumer<QueuedFlowFile> action) {
        String query = ApiClient.path("queues/flowfiles?path=%s&kind=%s&limit=%s", path, kind(side), PAGE);
        QueuePage page = api.as(api.get(query), QueuePage.class);
        long left = Math.min(most, page.count());
        while (true) {
            page.flowFiles().stream().limit(left).forEach(action);
            left -= page.flowFiles().size();
            if (left <= 0 || page.next() == null) {
                return;
            }
            page = api.as(api.get(query + ApiClient.and("start", page.next())), QueuePage.class);
        }
    }

    private static String kind(Side side) {
        return side.name().toLowerCase(Locale.ROOT);
    }
}
