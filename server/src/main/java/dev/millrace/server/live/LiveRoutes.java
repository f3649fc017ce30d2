package dev.millrace.server.live;

import dev.millrace.engine.Engine;
import dev.millrace.engine.backfill.Backfills;
import dev.millrace.server.Backend;
import dev.millrace.server.content.ContentViews;
import dev.millrace.server.flow.FlowEditor;
import dev.millrace.server.http.Route;
import java.util.ArrayList;
import java.util.List;

/** The routes that act on the running flow and its data. */
public final class LiveRoutes {
    private LiveRoutes() {}

    public static List<Route<?, ?>> of(Backend backend) {
        Engine engine = backend.engine();
        Backfills backfills = new Backfills(engine::plan, engine.environment(), backend.data());
        engine.onEnd(backfills::cancel);
        List<Route<?, ?>> routes = new ArrayList<>(new ControlRoutes(engine, backend.stopNode()).routes());
        routes.addAll(
                new QueueRoutes(engine, new ContentViews(engine.environment().extensions())).routes());
        routes.addAll(new SampleRoutes(engine, new FlowEditor(backend.flow())::planWith).routes());
        routes.addAll(new BackfillRoutes(backfills).routes());
        return routes;
    }
}
