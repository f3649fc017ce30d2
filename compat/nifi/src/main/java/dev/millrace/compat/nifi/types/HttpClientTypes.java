package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** InvokeHTTP, nearly all of whose properties NiFi 2 renamed, and the PostHTTP that it replaced. */
final class HttpClientTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("InvokeHTTP", Role.FIRES, HttpClientTypes::invoke),
            new Mapping("PostHTTP", "InvokeHTTP", Role.TAKES_INPUT, HttpClientTypes::post));

    private static final Map<String, String> TRUTH = Map.of("true", "true", "false", "false");

    private HttpClientTypes() {}

    private static void invoke(Component c) {
        c.failures("retry", "no retry");
        c.relationships(List.of("response", "original"));
        Stream.of("Response", "Original", "Retry", "No Retry", "Failure")
                .forEach(name -> c.relationshipIsCalled(name.toLowerCase(Locale.ROOT), name));
        Property url = c.property("HTTP URL", "Remote URL").required();
        url.toExpression("url");
        if (url.written().contains("{")) {
            c.set("encode-values", "false");
        }
        c.property("HTTP Method").toExpression("method");
        // NiFi's flows are wired to hear of an outage.
        c.set("when-down", "route");
        c.firesDespiteLoop();
        c.concurrentTasksTo("parallel");
        connection(c);
        login(c);
        request(c);
        response(c);
        headers(c);
    }

    private static void post(Component c) {
        c.failures("retry", "no retry");
        c.relationships(List.of("original"));
        c.relationshipIsCalled("original", "success");
        Stream.of("failure", "retry", "no retry").forEach(name -> c.relationshipIsCalled(name, "failure"));
        Property url = c.property("URL").required();
        url.toExpression("url");
        if (url.written().contains("{")) {
            c.set("encode-values", "false");
        }
        c.set("method", "POST");
        c.set("when-down", "route");
        c.set("follow-redirects", "false");
        c.set("ignore-body", "true");
        c.concurrentTasksTo("parallel");
        c.property("Send as FlowFile").oneOf("false");
        c.property("Content-Type").toExpression("content-type");
        c.property("Use Chunked Encoding").to("chunked");
        c.property("Attributes to Send as HTTP Headers (Regex)").plain().to("attributes-as-headers");
        c.property("Connection Timeout").orElse("30 sec").to("connect-timeout");
        c.property("Data Timeout").orElse("30 sec").to("read-timeout");
        c.property("Compression Level").unless("0").notApplied("the body is sent as it is.");
        c.property("Max Data to Post per Second").refuse("Put a ControlRate in front of it.");
        Property user = c.property("Username");
        Property password = c.property("Password");
        if (user.isSet()) {
            user.plain().to("username");
            password.toSecret("password");
        }
        Property agent = c.property("User Agent").named("User-Agent").plain();
        c.setEach("headers", Stream.of(agent).filter(Property::isSet).toList(), Property::expression);
        SslServices.forClient(c);
        proxy(c);
        c.superseded("Max Batch Size");
    }

    private static void connection(Component c) {
        SslServices.forClient(c);
        c.property("Trusted Hostname").refuse("Give the server a certificate for its name.");
        c.property("Connection Timeout").to("connect-timeout");
        c.property("Socket Read Timeout", "Read Timeout").to("read-timeout");
        c.property("Socket Write Timeout").unless("15 secs").notApplied("Sending has no time limit.");
        c.property("Response Redirects Enabled", "Follow Redirects").toChoice("follow-redirects", TRUTH);
        c.property("Response Cookie Strategy", "cookie-strategy")
                .toChoice("cookies", Map.of("DISABLED", "false", "ACCEPT_ALL", "true"));
        c.superseded("HTTP/2 Disabled", "disable-http2", "Socket Idle Timeout", "idle-timeout");
        c.superseded("Socket Idle Connections", "max-idle-connections");
        c.property("Proxy Configuration Service").absorb(List.of("StandardProxyConfigurationService"), service -> {
            if (service.property("Proxy Type")
                    .orElse("DIRECT")
                    .oneOf("DIRECT", "HTTP")
                    .equals("HTTP")) {
                proxy(service);
            }
            service.unused(
                    "Proxy Server Host",
                    "Proxy Server Port",
                    "Proxy User Name",
                    "Proxy User Password",
                    "SOCKS Version");
        });
        c.property("Proxy Type").oneOf("http");
        proxy(c);
    }

    private static void proxy(Component c) {
        Property host = c.property("Proxy Host", "Proxy Server Host");
        Property port = c.property("Proxy Port", "Proxy Server Port");
        Property user = c.property("Proxy Username", "Proxy User Name", "invokehttp-proxy-user");
        Property password = c.property("Proxy Password", "Proxy User Password", "invokehttp-proxy-password");
        if (host.isSet()) {
            host.atStart().to("proxy.host");
            port.required().atStart().to("proxy.port");
            if (user.isSet()) {
                user.atStart().to("proxy.username");
                password.toSecret("proxy.password");
            }
        }
    }

    private static void login(Component c) {
        Property user = c.property("Request Username", "Basic Authentication Username");
        Property password = c.property("Request Password", "Basic Authentication Password");
        if (user.isSet()) {
            user.plain().to("username");
            password.toSecret("password");
        }
        c.property("Request Digest Authentication Enabled", "Digest Authentication")
                .to("digest");
        c.property("Request OAuth2 Access Token Provider", "oauth2-access-token-provider")
                .refuse("Fetch the token with another InvokeHTTP, and send it as a header.");
        c.unused("OAuth2 Access Token Refresh Strategy");
    }

    private static void request(Component c) {
        c.property("Request Body Enabled", "send-message-body").to("send-body");
        c.property("Request Content-Type", "Content-Type").toExpression("content-type");
        c.property("Request Content-Encoding", "Content-Encoding")
                .toChoice("gzip", Map.of("DISABLED", "false", "GZIP", "true"));
        c.property("Request Chunked Transfer-Encoding Enabled", "Use Chunked Encoding")
                .to("chunked");
        c.property("Request Date Header Enabled", "Include Date Header").toChoice("date-header", TRUTH);
        c.property("Request Header Attributes Pattern", "Attributes to Send")
                .plain()
                .to("attributes-as-headers");
        c.property("Request Multipart Form-Data Name", "form-body-form-name")
                .unless("")
                .toExpression("form-part");
        c.property("Request Multipart Form-Data Filename Enabled", "set-form-filename")
                .to("form-filename");
        c.setEach("form", c.dynamic("post:form:"), Property::expression);
        c.property("Request Failure Penalization Enabled", "Penalize on \"No Retry\"")
                .unless("false")
                .notNeeded("A loop back to it waits for the penalty.");
    }

    private static void response(Component c) {
        c.property("Response Body Attribute Name", "Put Response Body In Attribute")
                .unless("")
                .toExpression("response-attribute");
        c.property("Response Body Attribute Size", "Max Length To Put In Attribute")
                .to("max-attribute-size", bytes -> bytes + " B");
        c.property("Response Body Ignored", "ignore-response-content").to("ignore-body");
        c.property("Response Generation Required", "Always Output Response").to("always-respond");
        c.property("Response Header Request Attributes Enabled", "Add Response Headers to Request")
                .to("headers-to-input");
        c.property("Response Header Request Attributes Prefix").unless("").toExpression("header-prefix");
        c.property("Response FlowFile Naming Strategy", "flow-file-naming-strategy")
                .toChoice("filename-from-url", Map.of("RANDOM", "false", "URL_PATH", "true"));
        c.property("Response Cache Enabled", "use-etag").unless("false").notApplied("Every call asks the server.");
        c.superseded("Response Cache Size", "etag-max-cache-size");
    }

    private static void headers(Component c) {
        Property agent = c.property("Request User-Agent", "Useragent").named("User-Agent");
        Map<Boolean, List<Property>> bySecrecy = Stream.concat(
                        Stream.of(agent).filter(Property::isSet), c.dynamicOrSensitive("").stream())
                .collect(Collectors.partitioningBy(header -> header.isEncrypted()));
        c.setEach("headers", bySecrecy.getOrDefault(false, List.of()), Property::expression);
        c.setEach("secret-headers", bySecrecy.getOrDefault(true, List.of()), Property::secret);
    }
}
