package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import dev.millrace.flow.model.Nodes;
import java.util.List;
import java.util.stream.Stream;

/** The processors that take HTTP requests, and the one that answers them. */
final class HttpServerTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("ListenHTTP", Role.POLLS, HttpServerTypes::listen),
            new Mapping("HandleHttpRequest", Role.POLLS, HttpServerTypes::request),
            new Mapping("HandleHttpResponse", Role.TAKES_INPUT, HttpServerTypes::response));

    private static final List<String> CONTEXT_MAPS = List.of("StandardHttpContextMap");
    private static final String EVERY_ADDRESS = "0.0.0.0";

    private HttpServerTypes() {}

    private static void listen(Component c) {
        c.set("host", EVERY_ADDRESS);
        c.property("Listening Port").required().atStart().to("port");
        c.set("format", "file");
        c.property("Base Path").orElse("contentListener").atStart().to("path");
        c.property("Return Code").to("status");
        c.property("HTTP Headers for Attributes", "HTTP Headers to receive as Attributes (Regex)")
                .plain()
                .to("headers");
        c.set("max-request-size", "1 GB");
        c.property("Maximum Thread Pool Size", "max-thread-pool-size").to("max-requests");
        String authentication = c.property("Client Authentication").oneOf("AUTO", "REQUIRED", "WANT", "NONE");
        SslServices.forServer(
                c,
                switch (authentication) {
                    case "NONE" -> "none";
                    case "WANT" -> "want";
                    default -> "need";
                });
        Property subject = c.property("Authorized Subject DN Pattern", "Authorized DN Pattern");
        Property issuer = c.property("Authorized Issuer DN Pattern");
        if (c.has("tls.truststore")) {
            subject.unless(".*").plain().to("subject");
            issuer.unless(".*").plain().to("issuer");
        }
        c.property("Listening Port for Health Check Requests", "health-check-port")
                .refuse("Ask the listener's own port, or Millrace's /health.");
        c.property("Max Data to Receive per Second").refuse("Put ControlRate behind it.");
        c.property("Record Reader").refuse("Put ConvertRecord behind it.");
        c.property("Record Writer").refuse("Put ConvertRecord behind it.");
        c.superseded("Max Unconfirmed Flowfile Time");
        server(c);
    }

    private static void request(Component c) {
        c.property("Hostname").unless("").orElse(EVERY_ADDRESS).plain().to("host");
        c.property("Listening Port").orElse("80").atStart().to("port");
        methods(c);
        c.property("Allowed Paths").plain().to("paths");
        c.property("Parameters to Attributes").plain().toList("parameters");
        c.property("Default URL Character Set").to("charset");
        c.property("HTTP Context Map").required().absorb(CONTEXT_MAPS, map -> {
            map.property("Request Expiration").to("timeout");
            map.property("Maximum Outstanding Requests").orElse("5000").to("max-requests");
        });
        String authentication = c.property("Client Authentication")
                .orElse("No Authentication")
                .oneOf("No Authentication", "Want Authentication", "Need Authentication");
        SslServices.forServer(
                c,
                switch (authentication) {
                    case "No Authentication" -> "none";
                    case "Want Authentication" -> "want";
                    default -> "need";
                });
        if (authentication.startsWith("Need") && c.has("tls") && !c.has("tls.truststore")) {
            c.error(
                    c.location(),
                    "it needs certificates, but its SSL context service has no trust store. Give it one.");
        }
        c.superseded("Container Queue Size", "Maximum Threads");
        server(c);
    }

    private static void methods(Component c) {
        List<String> usual = List.of("GET", "POST", "PUT", "DELETE");
        List<String> methods = Stream.concat(
                        Stream.concat(usual.stream(), Stream.of("HEAD", "OPTIONS"))
                                .filter(method -> Boolean.parseBoolean(c.property("Allow " + method)
                                        .orElse(String.valueOf(usual.contains(method)))
                                        .decide())),
                        Stream.of(c.property("Additional HTTP Methods").decide().split(","))
                                .map(String::strip))
                .filter(method -> !method.isEmpty())
                .toList();
        if (methods.isEmpty()) {
            c.error(c.location(), "it allows no method, so it would refuse every request. Allow one.");
        } else if (!methods.equals(usual)) {
            c.set("methods", Nodes.literals(methods, c.location()));
        }
    }

    private static void server(Component c) {
        c.property("HTTP Protocols").oneOf("HTTP_1_1", "H2_HTTP_1_1");
        c.property("Multipart Request Max Size")
                .unless("1 MB")
                .notApplied("The limit for all requests is 'max-request-size'.");
        c.superseded("Multipart Read Buffer Size", "Request Header Maximum Size");
    }

    private static void response(Component c) {
        c.property("HTTP Status Code").required().toExpression("status");
        c.property("HTTP Context Map")
                .absorb(CONTEXT_MAPS, map -> map.unused("Request Expiration", "Maximum Outstanding Requests"));
        c.property("Attributes for HTTP Response", "Attributes to add to the HTTP Response (Regex)")
                .plain()
                .to("attributes-as-headers");
        c.setEach("headers", c.dynamic(""), Property::expression);
    }
}
