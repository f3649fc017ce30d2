package dev.millrace.compat.flume;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SslKeysTest {
    private Rig rig;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new Rig(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "avro,      ssl,       keystore-password, exclude-protocols",
        "syslogtcp, ssl,       keystore-password, exclude-protocols",
        "http,      enableSSL, keystorePassword,  excludeProtocols",
    })
    void aSourceGetsItsKeyProtocolsAndCiphers(String type, String ssl, String password, String excluded) {
        String config = source(
                type,
                ssl + " = true",
                "keystore = /keys/own.jks",
                "keystore-type = JKS",
                password + " = changeit",
                "include-protocols = TLSv1.2 TLSv1.3",
                excluded + " = SSLv3",
                "include-cipher-suites = A B",
                "exclude-cipher-suites = C");

        assertThat(rig.settings(config, "sources/r"))
                .contains("tls: {keystore: /keys/own.jks, keystore-password: changeit, protocols: [TLSv1.2, TLSv1.3],"
                        + " excluded-protocols: [SSLv3], ciphers: [A, B], excluded-ciphers: [C]}");
        assertThat(rig.problems(config)).singleElement().asString().contains("warning", "/keys/own.jks does not exist");
    }

    @Test
    void aSinkChecksTheSignerButNotTheHostAsFlumeDoes() {
        String config = sink("ssl = true", "truststore = /keys/trust.jks", "truststore-password = changeit");

        assertThat(rig.settings(config, "sinks/k"))
                .contains("tls: {truststore: /keys/trust.jks, truststore-password: changeit, verify-host: false}");
        assertThat(rig.problems(config))
                .singleElement()
                .asString()
                .contains("warning", "/keys/trust.jks does not exist");
    }

    @Test
    void withoutSslItsKeysAreKnownAndDoNothing() {
        String source = source("avro", "ssl = false", "keystore = /keys/own.jks");
        String sink = sink("truststore = /keys/trust.jks", "trust-all-certs = true");

        assertThat(rig.settings(source, "sources/r")).doesNotContain("tls");
        assertThat(rig.settings(sink, "sinks/k")).doesNotContain("tls");
        assertThat(rig.problems(source)).isEmpty();
        assertThat(rig.problems(sink)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "trust-all-certs = true,     error: Millrace does not trust every certificate",
        "compression-type = deflate, compresses and then encrypts",
    })
    void saysWhatDoesNotGoWithSsl(String key, String words) {
        assertThat(rig.problems(sink("ssl = true", key)))
                .singleElement()
                .asString()
                .contains(words);
    }

    private static String source(String type, String... keys) {
        String address = type.equals("syslogtcp") ? "host" : "bind";
        return Rig.SPOOL_TO_FILE.replaceAll(".*(spooldir|spoolDir).*", "")
                + Rig.keys("a.sources.r.", "type = " + type, address + " = 127.0.0.1", "port = 4141")
                + Rig.keys("a.sources.r.", keys);
    }

    private static String sink(String... keys) {
        return Rig.SPOOL_TO_FILE.replaceAll(".*(file_roll|sink.directory).*", "")
                + Rig.keys("a.sinks.k.", "type = avro", "hostname = 127.0.0.1", "port = 4141")
                + Rig.keys("a.sinks.k.", keys);
    }
}
