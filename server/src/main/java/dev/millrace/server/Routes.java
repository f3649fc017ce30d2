package dev.millrace.server;

import dev.millrace.server.access.SettingsRoutes;
import dev.millrace.server.catalog.CatalogRoutes;
import dev.millrace.server.fleet.NodeRoutes;
import dev.millrace.server.flow.FlowRoutes;
import dev.millrace.server.flow.RevisionRoutes;
import dev.millrace.server.http.Route;
import dev.millrace.server.live.LiveRoutes;
import dev.millrace.server.store.ProvenanceRoutes;
import dev.millrace.server.store.StorageRoute;
import dev.millrace.server.watch.DoctorRoutes;
import dev.millrace.server.watch.StatusRoutes;
import java.util.ArrayList;
import java.util.List;

/** The table of all routes. */
public final class Routes {
    private Routes() {}

    public static List<Route<?, ?>> of(Backend backend) {
        List<Route<?, ?>> routes = new ArrayList<>();
        routes.addAll(new StatusRoutes(backend.monitor(), backend.flow()::revision).routes());
        routes.addAll(new DoctorRoutes(backend.monitor(), backend.settings()).routes());
        routes.addAll(new SettingsRoutes(backend.settings()).routes());
        routes.addAll(LiveRoutes.of(backend));
        routes.addAll(new ProvenanceRoutes(backend.engine()).routes());
        routes.add(StorageRoute.of(backend.monitor()));
        routes.addAll(new CatalogRoutes(backend.flow().loader().catalog()).routes());
        routes.addAll(new FlowRoutes(backend.flow(), backend.data(), backend.log()).routes());
        routes.addAll(new RevisionRoutes(backend.flow()).routes());
        routes.addAll(NodeRoutes.routes());
        return routes;
    }
}
