package dev.millrace.server.access;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.api.settings.Secret;
import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** A self-signed certificate and its key, as openssl writes them. */
record Certificate(Path pem, Path key, Path keystore) {
    static final String PASSWORD = "keystore-password";
    private static final String OPENSSL = "/usr/bin/openssl";

    /** The names are written as in openssl's {@code subjectAltName}. */
    static Certificate make(Path folder, String names) throws IOException {
        assumeTrue(Files.isExecutable(Path.of(OPENSSL)), "openssl is not installed");
        Path own = Files.createTempDirectory(folder, "certificate");
        openssl(
                own,
                "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key.pem"
                        + " -out cert.pem -addext subjectAltName=" + names);
        openssl(own, "pkcs12 -export -in cert.pem -inkey key.pem -out node.p12 -passout pass:" + PASSWORD);
        return new Certificate(own.resolve("cert.pem"), own.resolve("key.pem"), own.resolve("node.p12"));
    }

    SSLContext forServer() {
        return ServerTls.load(new WebSettings.Tls(
                        Optional.of(keystore), Optional.of(Secret.parse(PASSWORD)), Optional.empty(), Optional.empty()))
                .context();
    }

    private static void openssl(Path folder, String arguments) throws IOException {
        Child.start(List.of((OPENSSL + " " + arguments).split(" ")), Map.of(), folder.resolve("log"))
                .awaitSuccess();
    }
}
