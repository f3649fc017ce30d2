package dev.millrace.server.live;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.engine.backfill.BackfillReport;
import dev.millrace.engine.backfill.Backfills;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Begins, follows and cancels backfills. */
public final class BackfillRoutes {
    private static final int MOST_DAYS = 3660;

    private final Backfills backfills;

    /** Asks for some days to be read again. */
    public record BackfillRequest(
            @Doc("The group whose sources read again, or one source. Left out, it is the whole flow.") @Default("")
            String path,

            @Doc("The first day, in the node's time zone.") LocalDate from,
            @Doc("The last day, which is included.") LocalDate to,

            @Doc("Only says what would be read, and which sinks would then hold duplicates.") @Default("false")
            boolean dryRun) {}

    public BackfillRoutes(Backfills backfills) {
        this.backfills = backfills;
    }

    public List<Route<?, ?>> routes() {
        return List.of(
                Route.post(
                        "/backfill",
                        Role.OPERATOR,
                        "Begins to read some days' files or rows again, beside the live flow.",
                        BackfillRequest.class,
                        BackfillReport.class,
                        (request, call) -> begin(request)),
                Route.get(
                        "/backfill",
                        Role.VIEWER,
                        "Shows how far the last backfill has come.",
                        None.class,
                        BackfillReport.class,
                        (none, call) -> backfills.latest().orElseThrow(BackfillRoutes::noBackfill)),
                Route.delete(
                        "/backfill",
                        Role.OPERATOR,
                        "Stops the backfill. Asking for the same day again goes on from where it stopped.",
                        None.class,
                        BackfillReport.class,
                        (none, call) -> cancel()));
    }

    private BackfillReport begin(BackfillRequest request) {
        long days = ChronoUnit.DAYS.between(request.from(), request.to()) + 1;
        if (days < 1) {
            throw ApiException.badField(
                    "to", "'to' is " + request.to() + ", which is before 'from', " + request.from() + ".");
        } else if (days > MOST_DAYS) {
            throw ApiException.badField("to", "That is " + days + " days, and the limit is " + MOST_DAYS + ".");
        }
        return request.dryRun()
                ? backfills.describe(request.path(), request.from(), request.to())
                : backfills.begin(request.path(), request.from(), request.to());
    }

    private BackfillReport cancel() {
        if (!backfills.isRunning()) {
            throw ApiException.refused("No backfill is running.");
        }
        return backfills.cancel().orElseThrow();
    }

    private static ApiException noBackfill() {
        return ApiException.notFound("No backfill has run since this node started.");
    }
}
