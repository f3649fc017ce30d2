package dev.millrace.server.access;

import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Secret;
import dev.millrace.flow.node.AtStart;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where the web port listens, and what stands in front of it. */
public record WebSettings(
        @Doc("The address to listen on, or `0.0.0.0` for all. Any but a loopback address needs a login, and either"
                + " TLS or `web.proxy.hosts`.")
        @Default("127.0.0.1")
        @AtStart
        String host,

        @Doc("The port of the canvas, the API, `/metrics` and `/health`. `--port` and `--no-web` win over it.")
        @Min("0")
        @Max("65535")
        @AtStart
        Optional<Integer> port,

        @AtStart Optional<Tls> tls,
        @Default("{}") Proxy proxy)
        implements Checked {

    /** The node's own certificate. */
    public record Tls(
            @Doc("A PKCS #12 or JKS file with the node's key and certificate.")
            Optional<Path> keystore,

            @Doc("The password of the keystore, and of the key in it.")
            Optional<Secret> password,

            @Doc("In place of a keystore: a PEM file with the node's certificate, and then its issuers'.")
            Optional<Path> certificate,

            @Doc("The certificate's key: a PEM file that starts with `BEGIN PRIVATE KEY`.")
            Optional<Path> key)
            implements Checked {
        @Override
        public void check(Findings findings) {
            boolean store = keystore.isPresent() && password.isPresent() && certificate.isEmpty() && key.isEmpty();
            boolean pem = keystore.isEmpty() && password.isEmpty() && certificate.isPresent() && key.isPresent();
            if (!store && !pem) {
                findings.error(
                        "keystore", "'web.tls' needs either 'keystore' and 'password', or 'certificate' and 'key'.");
            }
        }
    }

    /** A reverse proxy or load balancer. */
    public record Proxy(
            @Doc("The names that users type to reach the proxy, with the port unless it is 80 or 443. Giving any"
                    + " turns logins on.")
            List<Authority> hosts,

            @Doc("The addresses or networks, such as `10.0.0.0/24`, of proxies on other machines. Only they and this"
                    + " machine are believed about a client's address. Without TLS, only they may connect.")
            List<Network> addresses,

            @Doc(
                    "The path at which the proxy shows the node, such as `/millrace`. The proxy may pass it on or strip it.")
            @AtStart
            Optional<String> prefix)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (prefix.isPresent() && !prefix.get().matches("(/[\\w~-][\\w.~-]*+)*+/?")) {
                findings.error("prefix", "'prefix' needs a path such as '/millrace', but is '" + prefix.get() + "'.");
            } else if ((path() + "/").matches("/(api|assets|health|metrics)/.*")) {
                findings.error("prefix", "'prefix' cannot be '" + path() + "', which the node itself serves.");
            }
            if (hosts.isEmpty() && !addresses.isEmpty()) {
                findings.error("addresses", "Also give 'web.proxy.hosts': the names that users type.");
            }
        }

        /** The prefix with no slash at its end, or nothing. */
        public String path() {
            return prefix.orElse("").replaceAll("/$", "");
        }
    }

    @Override
    public void check(Findings findings) {
        if (!isLoopback() && tls.isEmpty() && proxy.hosts().isEmpty()) {
            findings.error(
                    "host",
                    "Other machines can reach '" + host + "', and passwords would cross the network in the clear."
                            + " Give 'web.tls.keystore' and 'web.tls.password', or name the proxy that does TLS in"
                            + " 'web.proxy.hosts'.");
        }
    }

    boolean isLoopback() {
        return Authority.isLoopback(host);
    }

    /** Whether anyone but this machine's own users can reach the node. */
    boolean isExposed() {
        return !isLoopback() || !proxy.hosts().isEmpty();
    }
}
