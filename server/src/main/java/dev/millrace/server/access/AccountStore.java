package dev.millrace.server.access;

import dev.millrace.server.http.Role;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that access keeps. Nodes that share one store accept each other's logins and tokens. */
public interface AccountStore {
    /** Takes in what other nodes have changed. This is called once for each request to the API. */
    default void refresh() {}

    /** The content now, which the caller must not change. This is called for every request that has a login. */
    Contents read();

    /** Has a copy of the content changed, and keeps it, with no other change in between. If that throws, nothing is kept. */
    void update(Consumer<Contents> change);

    /**
     * What the store holds.
     *
     * @param keys the key that signs sessions, under {@link #SESSIONS}, once someone has logged in
     * @param loggedOut the ids of sessions that were ended early, until they would have ended anyway
     */
    record Contents(
            SortedMap<String, String> keys,
            SortedMap<String, User> users,
            SortedMap<String, Token> tokens,
            Map<String, Instant> loggedOut) {
        static final String SESSIONS = "sessions";

        public static Contents empty() {
            return new Contents(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
        }

        Optional<String> sessionKey() {
            return Optional.ofNullable(keys.get(SESSIONS));
        }
    }

    /** A local user, whose password is kept as a bcrypt hash. */
    record User(Role role, String passwordHash) {}

    /** An API token, which is kept as a SHA-256 hash. */
    record Token(
            Role role,
            String hash,
            String createdBy,
            Instant created,
            @Nullable Instant expires) {}
}
