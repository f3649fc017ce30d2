package dev.millrace.server.access;

import dev.millrace.api.Log;
import dev.millrace.server.access.AuditTrail.AuditEntry;
import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import io.javalin.http.Context;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what goes in the audit trail: logins, every change, every look at data, and what a known caller was refused.
 * Strangers get in only through logins, which are limited, so that they cannot push the rest out. For the same
 * reason, a look or a refusal that repeats, as when a page polls, is recorded once a minute.
 */
final class Auditor {
    private static final String USER = "audit.user";
    private static final String DETAIL = "audit.detail";
    private static final int LONGEST = 500;
    private static final int MOST_SEEN = 1000;
    private static final long MILLIS_PER_MINUTE = 60_000;

    /** The parts of a request that name something. Any other might hold a secret. */
    private static final Set<String> NAMES = Set.of(
            "path",
            "group",
            "from",
            "relationship",
            "to",
            "queue",
            "kind",
            "id",
            "event",
            "role",
            "revision",
            "dryRun");

    private final AuditTrail trail;
    private final Clock clock;
    private final Log log;
    private final Set<String> seen = new HashSet<>();
    private long minute;

    Auditor(AuditTrail trail, Clock clock, Log log) {
        this.trail = trail;
        this.clock = clock;
        this.log = log;
    }

    /** Has a request recorded under the name that it logs in with. */
    static void loginOf(String user, Context http) {
        http.attribute(USER, user);
    }

    static void detail(String text, Context http) {
        http.attribute(DETAIL, text);
    }

    void answered(Route<?, ?> route, @Nullable Caller caller, @Nullable Record request, Context http, String address) {
        String login = http.attribute(USER);
        boolean notable = route.method() != Route.Method.GET
                || http.statusCode() == 403
                || route.role() == Role.OPERATOR
                || http.res().containsHeader("Content-Disposition");
        if (caller == null || (login == null && (caller.role() == Role.ANYONE || !notable))) {
            return;
        }
        String detail = Optional.ofNullable(http.<String>attribute(DETAIL)).orElseGet(() -> names(request));
        boolean refused = http.statusCode() == 403;
        if (login == null
                && (refused || route.method() == Route.Method.GET)
                && isRepeat(caller.name() + " " + (refused ? route : shorten(http.path() + " " + detail)))) {
            return;
        }
        try {
            trail.add(new AuditEntry(
                    clock.instant(),
                    shorten(Objects.requireNonNullElse(login, caller.name())),
                    address,
                    route.method().name(),
                    shorten(http.path()),
                    http.statusCode(),
                    detail.isEmpty() ? null : shorten(detail)));
        } catch (IOException e) {
            log.error("Cannot add " + route + " by " + caller.name() + " to the audit trail: " + e);
        }
    }

    private synchronized boolean isRepeat(String what) {
        long now = clock.millis() / MILLIS_PER_MINUTE;
        if (now != minute || seen.size() >= MOST_SEEN) {
            minute = now;
            seen.clear();
        }
        return !seen.add(what);
    }

    private static String names(@Nullable Record request) {
        List<String> names = new ArrayList<>();
        for (RecordComponent part :
                request == null ? new RecordComponent[0] : request.getClass().getRecordComponents()) {
            try {
                Object value =
                        NAMES.contains(part.getName()) ? part.getAccessor().invoke(request) : null;
                (value instanceof Optional<?> optional ? optional : Optional.ofNullable(value))
                        .ifPresent(each -> names.add(part.getName() + "=" + each));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("A request's record must be public.", e);
            }
        }
        return String.join(", ", names);
    }

    private static String shorten(String text) {
        return text.length() <= LONGEST ? text : text.substring(0, LONGEST) + "…";
    }
}
