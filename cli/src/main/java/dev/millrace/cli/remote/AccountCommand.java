package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.server.access.Accounts;
import dev.millrace.server.access.AuditTrail;
import dev.millrace.server.http.ApiException;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Route;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A command on users or tokens. The first admin is made before the first start, so it also works on the folder. */
abstract class AccountCommand extends NodeCommand implements Callable<Integer> {
    /** The roles that an account can have. */
    enum Grant {
        VIEWER,
        OPERATOR,
        ADMIN;

        Role role() {
            return Role.valueOf(name());
        }
    }

    /** Makes a request of the running node, or does the same to a stopped one's folder. */
    final <T> T ask(String method, String path, @Nullable Object body, Class<T> type, Function<Accounts, T> onFolder)
            throws IOException {
        Optional<ApiClient> api = node.find();
        if (api.isPresent()) {
            return api.get().as(api.get().send(method, path, body), type);
        }
        try {
            T answer = onFolder.apply(Accounts.inFolder(node.data()));
            if (!method.equals("GET")) {
                JsonNode names = Json.MAPPER.valueToTree(answer);
                new AuditTrail(node.data())
                        .add(new AuditTrail.AuditEntry(
                                Instant.now(),
                                "owner",
                                "data folder",
                                method,
                                Route.API + "/" + path,
                                200,
                                names.has("role")
                                        ? "name=" + names.path("name").asText() + ", role="
                                                + names.path("role").asText()
                                        : null));
            }
            return answer;
        } catch (ApiException refusal) {
            throw new RefusedException(refusal.error().message(), refusal);
        }
    }
}
