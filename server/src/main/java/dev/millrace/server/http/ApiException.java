package dev.millrace.server.http;

import dev.millrace.api.UnavailableException;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.UnknownException;
import java.util.Optional;

/** Refuses a request with a status and an {@link ApiError}. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final transient ApiError error;

    public ApiException(int status, ApiError error) {
        super(error.message(), null, false, false);
        this.status = status;
        this.error = error;
    }

    public ApiException(int status, String code, String message) {
        this(status, ApiError.of(code, message));
    }

    public static ApiException badRequest(String message) {
        return new ApiException(400, "bad-request", message);
    }

    public static ApiException badField(String field, String message) {
        return new ApiException(400, new ApiError("bad-request", message, field, null, null));
    }

    public static ApiException unauthorized(String message) {
        return new ApiException(401, "unauthorized", message);
    }

    public static ApiException forbidden(String message) {
        return new ApiException(403, "forbidden", message);
    }

    public static ApiException notFound(String message) {
        return new ApiException(404, "not-found", message);
    }

    /** The request is sound, but cannot be done as things stand. */
    public static ApiException refused(String message) {
        return new ApiException(409, "refused", message);
    }

    public static ApiException internal() {
        return new ApiException(500, "internal", "The node could not do this. Its log has the cause.");
    }

    /** The answer to a fault that was worded for users. */
    public static Optional<ApiException> explaining(Exception fault) {
        String message = String.valueOf(fault.getMessage());
        if (fault instanceof ApiException refusal) {
            return Optional.of(refusal);
        } else if (fault instanceof UnknownException) {
            return Optional.of(notFound(message));
        } else if (fault instanceof RefusedException) {
            return Optional.of(refused(message));
        } else if (fault instanceof UnavailableException) {
            return Optional.of(new ApiException(503, "unavailable", message));
        } else if (fault instanceof InterruptedException) {
            return Optional.of(new ApiException(503, "unavailable", "The node is stopping."));
        }
        return Optional.empty();
    }

    public int status() {
        return status;
    }

    public ApiError error() {
        return error;
    }
}
