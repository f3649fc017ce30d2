package dev.millrace.server.watch;

import dev.millrace.flow.node.NodeSettings;
import dev.millrace.monitor.Monitor;
import dev.millrace.monitor.doctor.Bundle;
import dev.millrace.monitor.doctor.Diagnosis;
import dev.millrace.monitor.status.History;
import dev.millrace.monitor.status.Subject;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Raw;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The doctor of a running node. */
public final class DoctorRoutes {
    private final Monitor monitor;
    private final NodeSettings settings;

    public DoctorRoutes(Monitor monitor, NodeSettings settings) {
        this.monitor = monitor;
        this.settings = settings;
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                Route.get(
                        "/doctor",
                        Role.VIEWER,
                        "Says what fills the disk, what holds data up, and what to do.",
                        None.class,
                        Diagnosis.class,
                        (none, call) -> monitor.diagnose()),
                Route.get(
                        "/doctor/bundle",
                        Role.ADMIN,
                        "Downloads a zip archive of diagnostics, with no secrets.",
                        None.class,
                        Raw.class,
                        (none, call) -> Raw.download("millrace-diagnostics.zip", this::bundle)));
    }

    /** The JSON of a bundle's entry. */
    public static String json(Object value) throws IOException {
        return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
    }

    private void bundle(OutputStream out) throws IOException {
        Diagnosis diagnosis = monitor.diagnose();
        try (Bundle bundle = new Bundle(out)) {
            bundle.add("doctor.json", json(diagnosis));
            bundle.add("status.json", json(monitor.status()));
            bundle.add(
                    "history.json",
                    json(monitor.timeline(new Subject(Subject.SubjectKind.GROUP, ""), History.LONGEST)));
            bundle.add("bulletins.json", json(monitor.bulletins().after(0)));
            bundle.add("alerts.json", json(monitor.alerts()));
            bundle.addSettings(settings);
            bundle.addLog(monitor.logs());
            bundle.addSystem();
            bundle.addThreads();
        }
    }
}
