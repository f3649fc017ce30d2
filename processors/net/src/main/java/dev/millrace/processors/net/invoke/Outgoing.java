package dev.millrace.processors.net.invoke;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.settings.Secret;
import dev.millrace.processors.net.http.HeaderLines;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.entity.mime.AbstractContentBody;
import org.apache.hc.client5.http.entity.mime.HttpMultipartMode;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.io.IOCallback;
import org.jspecify.annotations.Nullable;

/** Builds the request for one FlowFile. */
final class Outgoing {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private final InvokeHTTP.Settings settings;
    private final Expression.Scope scope;
    private final Content content;

    Outgoing(InvokeHTTP.Settings settings, Expression.Scope scope, Content content) {
        this.settings = settings;
        this.scope = scope;
        this.content = content;
    }

    HttpUriRequestBase to(URI url, Instant now) {
        String method = InvokeHTTP.method(settings.method().evaluate(scope));
        HttpUriRequestBase request = new HttpUriRequestBase(method, url);
        if (settings.dateHeader()) {
            request.setHeader("Date", DATE.format(now));
        }
        HeaderLines.of(settings.headers(), settings.attributesAsHeaders(), scope)
                .forEach(request::setHeader);
        settings.secretHeaders()
                .forEach((name, secret) -> request.setHeader(name, HeaderLines.value(name, secret.reveal())));
        settings.username().filter(user -> !settings.digest()).ifPresent(user -> {
            String pair = user + ":" + settings.password().map(Secret::reveal).orElse("");
            request.setHeader("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
        });
        if (InvokeHTTP.WITH_BODY.contains(method)) {
            addBody(request);
        }
        return request;
    }

    private void addBody(ClassicHttpRequest request) {
        if (!settings.form().isEmpty() || settings.formPart().isPresent()) {
            HttpEntity form = form();
            request.setHeader("Content-Type", form.getContentType());
            attach(request, form.getContentLength(), form::writeTo);
        } else if (settings.sendBody()) {
            if (!request.containsHeader("Content-Type")) {
                request.setHeader("Content-Type", type());
            }
            attach(request, length(), this::copyContent);
        } else {
            attach(request, 0, out -> {});
        }
    }

    /** The body can be written again, as a redirect or a challenge needs. */
    private void attach(ClassicHttpRequest request, long length, IOCallback<OutputStream> body) {
        if (!settings.gzip()) {
            request.setEntity(new EntityTemplate(settings.chunked() ? -1 : length, null, null, body));
            return;
        }
        request.setEntity(new EntityTemplate(-1, null, "gzip", out -> {
            try (OutputStream zipped = new GZIPOutputStream(out)) {
                body.execute(zipped);
            }
        }));
    }

    private HttpEntity form() {
        MultipartEntityBuilder form = MultipartEntityBuilder.create()
                .setMode(HttpMultipartMode.LEGACY)
                .setCharset(UTF_8)
                .setContentType(ContentType.create("multipart/form-data"))
                .setBoundary(UUID.randomUUID().toString());
        settings.form()
                .forEach((name, value) ->
                        form.addTextBody(name, value.evaluate(scope), ContentType.TEXT_PLAIN.withCharset(UTF_8)));
        settings.formPart().filter(name -> settings.sendBody()).ifPresent(name -> {
            ContentType type = Objects.requireNonNullElse(ContentType.parseLenient(type()), ContentType.DEFAULT_BINARY);
            form.addPart(quotable(name.evaluate(scope)), new AbstractContentBody(type) {
                @Override
                public @Nullable String getFilename() {
                    String filename = scope.get("filename");
                    return settings.formFilename() && filename != null ? quotable(filename) : null;
                }

                @Override
                public long getContentLength() {
                    return length();
                }

                @Override
                public void writeTo(OutputStream out) throws IOException {
                    copyContent(out);
                }
            });
        });
        return form.build();
    }

    /** As a browser escapes a name in a part's header. */
    private static String quotable(String name) {
        return name.replace("\r", "%0D").replace("\n", "%0A").replace("\"", "%22");
    }

    private String type() {
        String type = HeaderLines.value("Content-Type", settings.contentType().evaluate(scope));
        return type.isEmpty() ? "application/octet-stream" : type;
    }

    private long length() {
        return content.isFramed() ? -1 : content.size();
    }

    private void copyContent(OutputStream out) throws IOException {
        try (InputStream in = content.open()) {
            in.transferTo(out);
        }
    }
}
