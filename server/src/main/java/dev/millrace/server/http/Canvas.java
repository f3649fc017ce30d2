package dev.millrace.server.http;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.QuotedQualityCSV;

/** Serves the canvas's files from the class path, under a policy that lets its page reach only this server. */
public final class Canvas {
    private static final String ROOT = "dev/millrace/ui/static";
    private static final String INDEX = "/index.html";
    private static final Pattern FILE = Pattern.compile("(/assets)?/[\\w-][\\w.-]*\\.\\w+");

    /** The YAML editor writes style elements. */
    private static final String POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
            + " font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    /**
     * What every view begins by asking for. The node prepares the answers while the browser loads the script. Someone
     * who has yet to log in is not given this, as the browser would keep the refusals for after the login.
     */
    private static final String FIRST_REQUESTS = Stream.of("/status", "/flow", "/session")
            .map(route -> "<." + Route.API + route + ">; rel=preload; as=fetch; crossorigin")
            .collect(Collectors.joining(", "));

    private static final String MISSING = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="color-scheme" content="light dark">
            <title>Millrace</title>
            <main style="font: 16px/1.5 system-ui; max-width: 40em; margin: 4em auto">
            <h1>The canvas is missing</h1>
            <p>This copy of Millrace was built without Node. To add the canvas, install Node and npm, run
            <code>mvn -Dquick -DskipTests -pl cli -am package</code> in the checkout, and start the flow again.</p>
            <p>The flow runs all the same, and so do the commands, <a href="api/v1/openapi.json">the API</a> and
            <a href="health">the health check</a>.</p>
            </main>
            </html>
            """;

    private final ClassLoader resources;

    Canvas(ClassLoader resources) {
        this.resources = resources;
    }

    /** False in a copy of Millrace that was built without Node. */
    public static boolean isIn(ClassLoader resources) {
        return resources.getResource(ROOT + INDEX) != null;
    }

    /** Returns false if the canvas has no such file. */
    boolean serve(String path, Context http, Caller caller) throws IOException {
        String file = path.equals("/") ? INDEX : path;
        if (!FILE.matcher(file).matches()) {
            return false;
        }
        // The build compresses the large files, which would otherwise cost the node that work at every visit.
        if (takesGzip(http) && send(file + ".gz", http)) {
            http.header("Content-Encoding", "gzip");
        } else if (!send(file, http)) {
            if (!file.equals(INDEX)) {
                return false;
            }
            http.result(MISSING);
        } else if (file.equals(INDEX) && caller.role().includes(Role.VIEWER)) {
            http.header("Link", FIRST_REQUESTS);
        }
        String extension = file.substring(file.lastIndexOf('.') + 1);
        http.contentType(
                Objects.requireNonNullElse(ContentType.mimeTypeByExtension(extension), ContentType.OCTET_STREAM));
        http.header("Content-Security-Policy", POLICY);
        http.header("Vary", "Accept-Encoding");
        // An asset's name holds a hash of its content.
        http.header("Cache-Control", file.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-store");
        return true;
    }

    private boolean send(String file, Context http) throws IOException {
        try (InputStream in = resources.getResourceAsStream(ROOT + file)) {
            if (in != null) {
                http.result(in.readAllBytes());
            }
            return in != null;
        }
    }

    private static boolean takesGzip(Context http) {
        QuotedQualityCSV codings = new QuotedQualityCSV();
        codings.addValue(Objects.requireNonNullElse(http.header("Accept-Encoding"), ""));
        return codings.getValues().contains("gzip");
    }
}
