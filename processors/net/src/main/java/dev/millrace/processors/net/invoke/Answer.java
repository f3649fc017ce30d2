package dev.millrace.processors.net.invoke;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.settings.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a server answered.
 *
 * @param headers by their names in any case
 * @param url where the redirects ended
 * @param peer the subject of the server's certificate
 */
record Answer(int status, String reason, Map<String, String> headers, Content body, URI url, Optional<String> peer) {
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset=\"?([a-z0-9][\\w.:-]*)");

    /** The attributes that a server's header must not replace. */
    private static final Pattern OURS =
            Pattern.compile("(?i)filename|path|uuid|absolute\\.path|(?:invokehttp|fragment|segment|http)\\..*");

    boolean isSuccess() {
        return status / 100 == 2;
    }

    /** Whether the server says that it cannot serve anyone just now. */
    boolean isOutage() {
        return status == 429 || status == 502 || status == 503 || status == 504;
    }

    Map<String, String> headerAttributes(String prefix) {
        Map<String, String> attributes = new HashMap<>();
        headers.forEach((name, value) -> attributes.put(prefix + name, value));
        attributes.keySet().removeIf(OURS.asMatchPredicate());
        peer.ifPresent(name -> attributes.put("invokehttp.remote.dn", name));
        return attributes;
    }

    /** The start of the body, in the encoding that the server states. */
    String text(DataSize most) throws IOException {
        Charset charset = CHARSET.matcher(headers.getOrDefault("Content-Type", ""))
                .results()
                .map(found -> found.group(1))
                .filter(Charset::isSupported)
                .map(Charset::forName)
                .findFirst()
                .orElse(UTF_8);
        try (InputStream in = body.open()) {
            return new String(in.readNBytes((int) most.bytes()), charset);
        }
    }
}
