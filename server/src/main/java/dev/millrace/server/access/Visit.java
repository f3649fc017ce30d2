package dev.millrace.server.access;

import dev.millrace.server.http.ApiException;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where a request comes from and what it was addressed to, with a declared proxy's word taken for both. */
final class Visit {
    private static final List<String> PROXY_HEADERS = List.of(
            "Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "X-ProxyHost");

    private final Arrival request;
    private final WebSettings web;

    Visit(Arrival request, WebSettings web) {
        this.request = request;
        this.web = web;
    }

    /** The address of the client. Each proxy adds to the end of the list, so only the end of it can be believed. */
    String address() {
        InetAddress client = request.peer();
        List<String> hops = list("X-Forwarded-For");
        for (int i = hops.size() - 1; i >= 0 && isProxy(client); i--) {
            Optional<InetAddress> hop = Network.literal(hops.get(i));
            if (hop.isEmpty()) {
                break;
            }
            client = hop.get();
        }
        return client.getHostAddress();
    }

    boolean isSecure() {
        return request.overTls()
                || forwarded("X-Forwarded-Proto")
                        .filter("https"::equalsIgnoreCase)
                        .isPresent()
                || header("Origin")
                        .filter(origin -> origin.startsWith("https://"))
                        .isPresent();
    }

    /** The proxy's path prefix, unless the browser has come straight to the node. */
    String prefix() {
        String prefix = web.proxy().path();
        return isProxied() || (request.path() + "/").startsWith(prefix + "/") ? prefix : "";
    }

    /** The URL of the canvas as the browser sees it, without the last slash. */
    String base() {
        Authority host = host();
        // A proxy often drops the port from Host.
        List<Authority> declared = declaredAs(host);
        Authority seen = declared.isEmpty() || host.port() != 0 || declared.contains(host) ? host : declared.get(0);
        return (isSecure() ? "https://" : "http://") + seen + prefix();
    }

    /** Refuses a request that has come round the proxy, or through one that nobody declared. */
    void checkRoute() {
        // Left to its defaults, nginx adds no header, and its only trace is the old protocol.
        if (!web.isExposed() && (hasProxyHeaders() || request.protocol().equals("HTTP/1.0"))) {
            throw ApiException.forbidden("This request came through a proxy that the node does not know. Name the"
                    + " proxy in the setting 'web.proxy.hosts', which also turns logins on.");
        }
        if (web.tls().isEmpty() && !web.proxy().addresses().isEmpty() && !isProxy(request.peer())) {
            throw ApiException.forbidden("This node answers only its proxy, and "
                    + request.peer().getHostAddress() + " is not in the setting 'web.proxy.addresses'.");
        }
    }

    /**
     * Refuses a name that is not the node's. Another site can make its own name lead here, and its pages would then
     * count as the node's own. An address is safe, as nobody can point it elsewhere.
     */
    void checkHost(List<String> certifiedNames) {
        Authority host = host();
        String name = host.name();
        String wildcard = name.replaceFirst("^[^.]+", "*");
        boolean known = Authority.isLoopback(name)
                || !declaredAs(host).isEmpty()
                || name.equalsIgnoreCase(web.host())
                || (!web.isLoopback() && Network.literal(name).isPresent())
                || certifiedNames.contains(name)
                || certifiedNames.contains(wildcard);
        if (!known) {
            throw ApiException.forbidden("This node does not answer to the name '" + name
                    + "'. If that is a proxy's name, add it to the setting 'web.proxy.hosts'.");
        }
    }

    /** Refuses what another site's page has made the browser send. Following a link from there is fine. */
    void checkOrigin() {
        boolean link = request.method().equals("GET")
                && header("Sec-Fetch-Dest").filter("document"::equals).isPresent();
        boolean foreign = header("Sec-Fetch-Site")
                .filter(site -> !site.equals("same-origin") && !site.equals("none"))
                .isPresent();
        if ((foreign && !link)
                || header("Origin").filter(origin -> !isOwn(origin)).isPresent()) {
            throw ApiException.forbidden("This node answers only its own pages"
                    + header("Origin")
                            .map(origin -> ", and not those of " + origin)
                            .orElse("")
                    + ". A proxy's name and port belong in the setting 'web.proxy.hosts'.");
        }
    }

    private boolean isOwn(String origin) {
        return origin.matches(request.overTls() && !isProxied() ? "https://.*" : "https?://.*")
                && authority(origin.substring(origin.indexOf("//") + 2))
                        .filter(page ->
                                page.equals(host()) || web.proxy().hosts().contains(page))
                        .isPresent();
    }

    private Authority host() {
        return forwarded("X-Forwarded-Host")
                .or(() -> forwarded("X-ProxyHost"))
                .or(() -> header("Host"))
                .flatMap(Visit::authority)
                .orElseThrow(() -> ApiException.badRequest("The request needs a Host header with a valid name."));
    }

    private List<Authority> declaredAs(Authority host) {
        return web.proxy().hosts().stream()
                .filter(each -> each.name().equals(host.name()))
                .toList();
    }

    private boolean isProxied() {
        return hasProxyHeaders() || !declaredAs(host()).isEmpty();
    }

    private boolean hasProxyHeaders() {
        return PROXY_HEADERS.stream().anyMatch(name -> header(name).isPresent());
    }

    private boolean isProxy(InetAddress address) {
        return !web.proxy().hosts().isEmpty()
                && (address.isLoopbackAddress()
                        || address.equals(request.local())
                        || web.proxy().addresses().stream().anyMatch(network -> network.contains(address)));
    }

    private Optional<String> forwarded(String name) {
        return isProxy(request.peer()) ? list(name).stream().findFirst() : Optional.empty();
    }

    private List<String> list(String name) {
        return request.headers().apply(name).stream()
                .flatMap(line -> Stream.of(line.split(",")))
                .map(String::strip)
                .toList();
    }

    private Optional<String> header(String name) {
        return request.headers().apply(name).stream().findFirst();
    }

    private static Optional<Authority> authority(String text) {
        try {
            return Optional.of(Authority.parse(text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
