package dev.millrace.server;

import dev.millrace.engine.Engine;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.util.Map;
import java.util.TreeMap;

/** Serves {@code /health}. */
public final class HealthRoute {
    private HealthRoute() {}

    /** Whether the node works, and why each failing processor does not. */
    public record Health(boolean ok, Map<String, String> problems) {}

    static Route<None, Health> of(Engine engine) {
        String summary = "Answers 200 while every processor works, and 503 while the calls of one are failing.";
        return Route.get("/health", Role.ANYONE, summary, None.class, Health.class, (none, call) -> {
                    Map<String, String> problems = new TreeMap<>();
                    engine.status().forEach(each -> each.problem().ifPresent(why -> problems.put(each.path(), why)));
                    call.http().status(problems.isEmpty() ? 200 : 503);
                    return new Health(
                            problems.isEmpty(), call.caller().role().includes(Role.VIEWER) ? problems : Map.of());
                })
                .atRoot();
    }
}
