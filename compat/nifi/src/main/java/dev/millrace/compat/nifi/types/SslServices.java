package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Property;

/** NiFi's SSL context services, which become the setting {@code tls} of what uses them. */
final class SslServices {
    private SslServices() {}

    static void forClient(Component c) {
        absorb(c, true);
    }

    /**
     * Gives a listener its {@code tls}.
     *
     * @param certificates what it asks of a sender: {@code need}, {@code want} or {@code none}
     */
    static void forServer(Component c, String certificates) {
        absorb(c, !certificates.equals("none"));
        if (certificates.equals("want") && c.has("tls")) {
            c.set("tls.require-certificate", "false");
        }
    }

    private static void absorb(Component c, boolean trusts) {
        c.property("SSL Context Service").absorb(KafkaConnection.SSL_SERVICES, ssl -> {
            KafkaConnection.store(ssl, "Keystore", "tls.keystore");
            if (trusts) {
                KafkaConnection.store(ssl, "Truststore", "tls.truststore");
            } else {
                ssl.unused("Truststore Filename", "Truststore Password", "Truststore Type");
            }
            Property keyPassword = ssl.property("Key Password");
            if (keyPassword.isSet()) {
                keyPassword.toSecret("tls.key-password");
            }
            ssl.property("TLS Protocol", "SSL Protocol")
                    .unless("TLS")
                    .unless("SSL")
                    .to("tls.protocols");
        });
    }
}
