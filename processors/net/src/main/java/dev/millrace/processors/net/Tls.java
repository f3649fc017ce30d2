package dev.millrace.processors.net;

import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The setting {@code tls} of a listener or a sender. With neither store, the JVM's own settings apply. */
public record Tls(
        @Doc("A PKCS12 or JKS file with this side's key and certificate.")
        Optional<Path> keystore,

        @Doc("The password of the key store and its key.") Optional<Secret> keystorePassword,

        @Doc("The password of the key, if it has one of its own.")
        Optional<Secret> keyPassword,

        @Doc("A PKCS12 or JKS file with the certificates to trust. A sender's default is the JVM's.")
        Optional<Path> truststore,

        @Doc("The password of the trust store.") Optional<Secret> truststorePassword,

        @Doc("Whether a listener with a trust store refuses a sender that shows no certificate.") @Default("true")
        boolean requireCertificate,

        @Doc("Whether a sender requires the receiver's certificate to name its host.") @Default("true")
        boolean verifyHost,

        @Doc("The protocols to allow, such as `TLSv1.3`. The default is the JVM's.")
        List<String> protocols,

        @Doc("Protocols not to allow.") List<String> excludedProtocols,

        @Doc("The cipher suites to allow. The default is the JVM's.")
        List<String> ciphers,

        @Doc("Cipher suites not to allow.") List<String> excludedCiphers) {

    /** Warns, at the setting {@code tls}, of a store that is not on this machine. */
    public void check(Checked.Findings findings) {
        Stream.concat(keystore.stream(), truststore.stream())
                .filter(file -> !Files.exists(file))
                .forEach(file -> findings.warning("tls", "The store " + file + " does not exist here."));
    }

    /** As {@link #check}, for a listener, which cannot do without a key. */
    public void checkForServer(Checked.Findings findings) {
        check(findings);
        if (keystore.isEmpty() && (truststore.isPresent() || System.getProperty("javax.net.ssl.keyStore") == null)) {
            findings.warning("tls", "A listener needs a key for TLS. Give it a 'keystore'.");
        }
    }

    public SSLContext context() {
        try {
            if (keystore.isEmpty() && truststore.isEmpty()) {
                return SSLContext.getDefault();
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(truststore.map(file -> load(file, truststorePassword)).orElse(null));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys(), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new UnavailableException("Cannot set up TLS: " + e.getMessage() + ". Check 'tls'.", e);
        }
    }

    public SSLParameters forServer(SSLContext context) {
        SSLParameters parameters = parameters(context);
        if (requireCertificate) {
            parameters.setNeedClientAuth(truststore.isPresent());
        } else {
            parameters.setWantClientAuth(truststore.isPresent());
        }
        return parameters;
    }

    public SSLParameters forClient(SSLContext context) {
        SSLParameters parameters = parameters(context);
        parameters.setEndpointIdentificationAlgorithm(verifyHost ? "HTTPS" : null);
        return parameters;
    }

    private SSLParameters parameters(SSLContext context) {
        SSLParameters usual = context.getDefaultSSLParameters();
        SSLParameters supported = context.getSupportedSSLParameters();
        usual.setProtocols(choose(usual.getProtocols(), supported.getProtocols(), protocols, excludedProtocols));
        usual.setCipherSuites(choose(usual.getCipherSuites(), supported.getCipherSuites(), ciphers, excludedCiphers));
        return usual;
    }

    private static String[] choose(String[] usual, String[] supported, List<String> wanted, List<String> excluded) {
        return (wanted.isEmpty() ? Stream.of(usual) : Stream.of(supported).filter(wanted::contains))
                .filter(name -> !excluded.contains(name))
                .toArray(String[]::new);
    }

    private KeyManager[] keys() throws GeneralSecurityException {
        if (keystore.isEmpty()) {
            return new KeyManager[0];
        }
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(load(keystore.get(), keystorePassword), letters(keyPassword.or(() -> keystorePassword)));
        return keys.getKeyManagers();
    }

    private static KeyStore load(Path file, Optional<Secret> password) {
        try {
            return KeyStore.getInstance(file.toFile(), letters(password));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new UnavailableException(
                    "Cannot read the store " + file + ": " + e.getMessage() + ". Check its path and password.", e);
        }
    }

    private static char @Nullable [] letters(Optional<Secret> password) {
        return password.map(secret -> secret.reveal().toCharArray()).orElse(null);
    }
}
