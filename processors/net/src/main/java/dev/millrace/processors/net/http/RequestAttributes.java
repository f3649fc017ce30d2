package dev.millrace.processors.net.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import dev.millrace.api.GuardedMatcher;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.security.auth.x500.X500Principal;

/** Describes a request by the attributes that NiFi's flows expect. */
final class RequestAttributes {
    private static final Pattern WORD_START = Pattern.compile("(?<=-)[a-z]");
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset=\"?([^\";\\s]+)");

    private RequestAttributes() {}

    /** For a request that the flow answers. */
    static Map<String, String> ofRequest(HttpExchange exchange, Charset charset, List<String> parameters) {
        Map<String, String> attributes = new HashMap<>();
        Headers headers = exchange.getRequestHeaders();
        headers.forEach(
                (name, values) -> attributes.put("http.headers." + capitalized(name), String.join(", ", values)));
        attributes.put("http.method", exchange.getRequestMethod());
        attributes.put("http.protocol", exchange.getProtocol());
        addAddresses(exchange, attributes);
        Optional.ofNullable(headers.getFirst("Content-Type")).ifPresent(type -> {
            attributes.put("mime.type", type);
            CHARSET.matcher(type)
                    .results()
                    .findFirst()
                    .ifPresent(found -> attributes.put(
                            "http.character.encoding", found.group(1).toLowerCase(Locale.ROOT)));
        });
        Optional.ofNullable(exchange.getRequestURI().getRawQuery()).ifPresent(query -> {
            attributes.put("http.query.string", URLDecoder.decode(query, charset));
            eachPair(query, "&", (rawName, rawValue) -> {
                String name = URLDecoder.decode(rawName, charset);
                String value = URLDecoder.decode(rawValue, charset);
                attributes.put("http.query.param." + name, value);
                if (parameters.contains(name)) {
                    attributes.putIfAbsent("http.param." + name, value);
                }
            });
        });
        headers.getOrDefault("Cookie", List.of())
                .forEach(cookies -> eachPair(
                        cookies,
                        ";\\s*",
                        (name, value) -> attributes.put(
                                "http.cookie." + name + ".value", value.replaceAll("^\"(.*)\"$", "$1"))));
        certificate(exchange).ifPresent(certificate -> {
            attributes.put("http.subject.dn", name(certificate.getSubjectX500Principal()));
            attributes.put("http.issuer.dn", name(certificate.getIssuerX500Principal()));
        });
        return attributes;
    }

    /** For a file that is posted, with the headers that match a pattern. */
    static Map<String, String> ofFile(HttpExchange exchange, Optional<Pattern> wanted) {
        Map<String, String> attributes = new HashMap<>();
        wanted.ifPresent(pattern -> {
            GuardedMatcher matcher = new GuardedMatcher(Pattern.compile(pattern.pattern(), Pattern.CASE_INSENSITIVE));
            exchange.getRequestHeaders().forEach((name, values) -> {
                if (matcher.reset(name).matches() && !name.matches("(?i)filename|path|uuid")) {
                    attributes.put(spelledAsIn(pattern, name), String.join(", ", values));
                }
            });
        });
        Optional.ofNullable(exchange.getRequestHeaders().getFirst("filename"))
                .map(Upload::filename)
                .filter(name -> !name.isBlank())
                .ifPresent(name -> attributes.put("filename", name));
        Optional.ofNullable(exchange.getRequestHeaders().getFirst("Content-Type"))
                .filter(type -> type.startsWith("application/flowfile"))
                .ifPresent(type -> attributes.put("mime.type", type));
        attributes.put(
                "restlistener.remote.source.host",
                exchange.getRemoteAddress().getAddress().getHostAddress());
        attributes.put("restlistener.request.uri", exchange.getRequestURI().getRawPath());
        attributes.put("restlistener.remote.user.dn", subject(exchange).orElse("none"));
        attributes.put("restlistener.remote.issuer.dn", issuer(exchange).orElse("none"));
        return attributes;
    }

    static Optional<String> subject(HttpExchange exchange) {
        return certificate(exchange).map(certificate -> name(certificate.getSubjectX500Principal()));
    }

    static Optional<String> issuer(HttpExchange exchange) {
        return certificate(exchange).map(certificate -> name(certificate.getIssuerX500Principal()));
    }

    private static void addAddresses(HttpExchange exchange, Map<String, String> attributes) {
        String local = exchange.getLocalAddress().getAddress().getHostAddress();
        String remote = exchange.getRemoteAddress().getAddress().getHostAddress();
        String port = Integer.toString(exchange.getLocalAddress().getPort());
        String host = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Host"), local + ":" + port);
        String name = host.replaceFirst(":\\d+$", "");
        String path = exchange.getRequestURI().getRawPath();
        attributes.put("http.local.addr", local);
        attributes.put("http.local.name", local);
        attributes.put("http.remote.addr", remote);
        attributes.put("http.remote.host", remote);
        attributes.put("http.server.name", name);
        attributes.put("http.server.port", name.equals(host) ? port : host.substring(name.length() + 1));
        attributes.put("http.request.uri", path);
        attributes.put("http.request.url", (exchange instanceof HttpsExchange ? "https://" : "http://") + host + path);
    }

    private static void eachPair(String text, String separator, BiConsumer<String, String> each) {
        for (String pair : text.split(separator)) {
            String[] parts = pair.split("=", 2);
            if (!pair.isEmpty()) {
                each.accept(parts[0], parts.length > 1 ? parts[1] : "");
            }
        }
    }

    /** The server does not keep the sender's spelling of a name. */
    private static String capitalized(String header) {
        return WORD_START.matcher(header).replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT));
    }

    private static String spelledAsIn(Pattern pattern, String header) {
        return Stream.of(pattern.pattern().replace("\\.", ".").split("[^\\w.-]"))
                .filter(header::equalsIgnoreCase)
                .findFirst()
                .orElseGet(() -> capitalized(header));
    }

    private static Optional<X509Certificate> certificate(HttpExchange exchange) {
        try {
            return exchange instanceof HttpsExchange secure
                    ? Optional.of((X509Certificate) secure.getSSLSession().getPeerCertificates()[0])
                    : Optional.empty();
        } catch (SSLPeerUnverifiedException e) {
            return Optional.empty();
        }
    }

    private static String name(X500Principal principal) {
        return principal.getName(X500Principal.RFC1779);
    }
}
