package dev.millrace.server.store;

import dev.millrace.engine.storage.DiskUse;
import dev.millrace.monitor.Monitor;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;

/** Tells what the node's folders hold. Its policy is changed through the settings. */
public final class StorageRoute {
    private StorageRoute() {}

    public static Route<None, DiskUse> of(Monitor monitor) {
        return Route.get(
                "/storage",
                Role.VIEWER,
                "Gives the bytes that are queued, archived, pinned and in provenance, and the room on each disk.",
                None.class,
                DiskUse.class,
                (none, call) -> monitor.diskUse());
    }
}
