package dev.millrace.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.settings.Doc;
import dev.millrace.flow.model.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of every 4xx and 5xx response. */
public record ApiError(
        @Doc("The kind of fault, for programs, such as `not-found`.")
        String code,

        @Doc("What is wrong and what to do, for people.") String message,

        @Doc("The part of the request that is at fault, such as `edits[0].at`.") @Nullable
        String field,

        @Doc("With `invalid-flow`: every fault of the flow.") @Nullable
        List<FlowProblem> problems,

        @Doc("With `conflict`: the fields that someone else has changed.") @Nullable
        List<Conflict> conflicts) {

    /** Something wrong or doubtful in a flow. */
    public record FlowProblem(
            Problem.Severity severity,
            String message,
            int line,
            int column,

            @Doc("The keys that lead to the field in the flow's definition. Empty if there is none.")
            List<String> at) {}

    /** A field that two people have changed. A side on which it does not exist is left out. */
    public record Conflict(
            List<String> at,

            @Doc("The value that both started from.") @Nullable
            JsonNode base,

            @Doc("The value in the request.") @Nullable JsonNode yours,

            @Doc("The value that the flow has now.") @Nullable
            JsonNode theirs,

            @Doc("Who changed it last.") String author) {}

    public static ApiError of(String code, String message) {
        return new ApiError(code, message, null, null, null);
    }
}
