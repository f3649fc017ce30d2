package dev.millrace.compat.nifi.translate;

import java.util.List;
import java.util.function.Consumer;

/**
 * How one of NiFi's types is translated.
 *
 * @param nifiType the simple name of NiFi's class, or the full name of a class from elsewhere
 * @param type the Millrace type that it becomes
 * @param properties takes each property that it knows from the component. One that it leaves is an error
 */
public record Mapping(String nifiType, String type, Role role, Consumer<Component> properties) {
    /** What a type is, as far as input and schedules go. */
    public enum Role {
        /** A processor that needs input. */
        TAKES_INPUT,
        /** A source that waits when there is nothing new. */
        POLLS,
        /** A processor that, without input, does its work at every firing. */
        FIRES,
        /** A processor like {@link #FIRES} that may look up any pool while it runs. */
        SCRIPT,
        SERVICE,
        /** A service that a script may look up. */
        POOL;

        boolean isService() {
            return List.of(SERVICE, POOL).contains(this);
        }
    }

    /** A type that has the same name here. */
    public Mapping(String type, Role role, Consumer<Component> properties) {
        this(type, type, role, properties);
    }
}
