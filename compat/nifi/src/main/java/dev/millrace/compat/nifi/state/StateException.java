package dev.millrace.compat.nifi.state;

import java.io.IOException;

/** NiFi's positions cannot be taken over, and a flow without them would load everything again. */
public final class StateException extends IOException {
    private static final long serialVersionUID = 1;

    StateException(String message) {
        super(message);
    }

    StateException(String message, Throwable cause) {
        super(message, cause);
    }
}
