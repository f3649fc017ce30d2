package dev.millrace.compat.nifi.types;

import dev.millrace.api.settings.DataSize;
import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How Kafka is reached: the same properties are on NiFi 1's processors and on NiFi 2's service. */
final class KafkaConnection {
    static final List<String> SSL_SERVICES =
            List.of("StandardSSLContextService", "StandardRestrictedSSLContextService");

    private KafkaConnection() {}

    /** Gives a processor its {@code cluster}. */
    static void of(Component processor) {
        Property service = processor.property("Kafka Connection Service");
        if (service.isSet()) {
            service.toService("cluster");
        } else {
            processor.set("cluster.type", "KafkaCluster");
            connect(processor, "cluster.");
        }
    }

    static void service(Component c) {
        connect(c, "");
        c.property("isolation.level").oneOf("read_committed");
        c.superseded("max.poll.records", "default.api.timeout.ms", "max.block.ms", "ack.wait.time");
        clientProperties(c);
    }

    /** Passes the remaining properties on to Kafka's client, as NiFi does. Its keys have no capitals or spaces. */
    static void clientProperties(Component c, Property... more) {
        List<Property> remaining = c.dynamic("");
        remaining.stream()
                .filter(property -> !property.name().matches("[a-z0-9.]+"))
                .forEach(property -> property.refuse("Remove it if the flow can do without it."));
        List<Property> all = Stream.concat(remaining.stream(), Stream.of(more))
                .filter(Property::isSet)
                .toList();
        c.setEach("properties", all, property -> property.atStart().constant());
    }

    /** A size as the number that Kafka's client wants. */
    static Property inBytes(Property size) {
        try {
            return size.isSet()
                    ? size.with(String.valueOf(DataSize.parse(size.decide()).bytes()))
                    : size;
        } catch (IllegalArgumentException e) {
            size.reject(String.valueOf(e.getMessage()));
            return size;
        }
    }

    private static void connect(Component c, String prefix) {
        c.property("bootstrap.servers").required().atStart().to(prefix + "brokers");
        String protocol = c.property("security.protocol").oneOf("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL");
        Property ssl = c.property("SSL Context Service", "ssl.context.service");
        if (protocol.endsWith("SSL")) {
            c.setEmpty(prefix + "tls");
            ssl.absorb(SSL_SERVICES, service -> stores(service, prefix + "tls."));
        }
        if (protocol.startsWith("SASL")) {
            sasl(c, prefix);
        }
        c.conditional("sasl.mechanism", "sasl.username", "sasl.password");
        c.conditional("sasl.kerberos.service.name", "sasl.kerberos.principal", "sasl.kerberos.keytab");
        c.conditional("Kerberos User Service", "Kerberos Credentials Service");
        c.unused("sasl.token.auth", "aws.profile.name", "AWS Role Source");
    }

    private static void sasl(Component c, String prefix) {
        String mechanism = c.property("sasl.mechanism")
                .orElse("GSSAPI")
                .oneOf("GSSAPI", "PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512");
        if (mechanism.equals("GSSAPI")) {
            KerberosTypes.login(c, prefix + "kerberos");
            if (!c.has(prefix + "kerberos")) {
                c.error(
                        c.location(),
                        "'sasl.mechanism' is 'GSSAPI', and no JAAS file is read. Give it a principal or a Kerberos service.");
            }
            c.property("sasl.kerberos.service.name").atStart().to(prefix + "service-name");
        } else {
            c.set(prefix + "sasl.mechanism", mechanism.toLowerCase(Locale.ROOT));
            c.property("sasl.username").required().atStart().to(prefix + "sasl.username");
            c.property("sasl.password").toSecret(prefix + "sasl.password");
            c.property("sasl.token.auth").oneOf("false");
        }
    }

    private static void stores(Component ssl, String prefix) {
        store(ssl, "Truststore", prefix + "trust");
        store(ssl, "Keystore", prefix + "key");
        ssl.property("Key Password").refuse("Give the key the password of its store.");
        protocol(ssl);
    }

    static void protocol(Component ssl) {
        ssl.property("TLS Protocol", "SSL Protocol")
                .unless("TLS")
                .notApplied("the newest of TLS 1.2 and 1.3 that the server has is used.");
    }

    static void store(Component ssl, String kind, String setting) {
        Property file = ssl.property(kind + " Filename");
        Property password = ssl.property(kind + " Password");
        Property type = ssl.property(kind + " Type");
        if (file.isSet()) {
            type.oneOf("JKS", "PKCS12");
            file.atStart().to(setting);
            password.toSecret(setting + "-password");
        }
    }
}
