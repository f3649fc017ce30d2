package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.engine.storage.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * The node's side of TLS.
 *
 * @param certificates one for each key, in Base64
 * @param names the host names that they are for
 */
record ServerTls(SSLContext context, List<String> certificates, List<String> names) {
    private static final Pattern KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");
    private static final int DNS_NAME = 2;

    static ServerTls load(WebSettings.Tls settings) {
        char[] password =
                settings.password().map(secret -> secret.reveal().toCharArray()).orElse(new char[0]);
        try {
            KeyStore store = settings.keystore().isPresent()
                    ? KeyStore.getInstance(settings.keystore().get().toFile(), password)
                    : fromPem(
                            settings.certificate().orElseThrow(), settings.key().orElseThrow());
            List<String> certificates = new ArrayList<>();
            List<String> names = new ArrayList<>();
            for (String alias : Collections.list(store.aliases())) {
                if (store.isKeyEntry(alias) && store.getCertificate(alias) instanceof X509Certificate certificate) {
                    certificates.add(Base64.getEncoder().encodeToString(certificate.getEncoded()));
                    names.addAll(namesIn(certificate));
                }
            }
            if (certificates.isEmpty()) {
                throw new KeyStoreException("it holds no private key");
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return new ServerTls(context, certificates, names);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new RefusedException(
                    "Cannot use "
                            + settings.keystore().or(settings::certificate).orElseThrow() + " for TLS ("
                            + (e instanceof FileSystemException ? e : e.getMessage())
                            + "). Mend the settings under 'web.tls'.",
                    e);
        }
    }

    private static List<String> namesIn(X509Certificate certificate) throws GeneralSecurityException {
        Collection<List<?>> names = Objects.requireNonNullElse(certificate.getSubjectAlternativeNames(), List.of());
        return names.stream()
                .filter(name -> name.get(0).equals(DNS_NAME))
                .map(name -> name.get(1).toString().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static KeyStore fromPem(Path certificates, Path key) throws IOException, GeneralSecurityException {
        Certificate[] chain;
        try (InputStream in = Files.newInputStream(certificates)) {
            chain = CertificateFactory.getInstance("X.509")
                    .generateCertificates(in)
                    .toArray(Certificate[]::new);
        }
        Matcher pem = KEY.matcher(Files.readString(key, ISO_8859_1));
        if (chain.length == 0) {
            throw new KeyStoreException("it holds no certificate");
        }
        if (!pem.find()) {
            throw new KeyStoreException(
                    key + " has no 'BEGIN PRIVATE KEY'; 'openssl pkey -in OLD -out NEW' converts other forms");
        }
        PrivateKey secret = KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
        if (!isPair(secret, chain[0].getPublicKey())) {
            throw new KeyStoreException(key + " is not the certificate's key");
        }
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("node", secret, new char[0], chain);
        return store;
    }

    /** After a renewal that replaced only one of the two files, every handshake would fail with no word on why. */
    private static boolean isPair(PrivateKey secret, PublicKey certified) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (secret.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> secret.getAlgorithm();
                });
        signature.initSign(secret);
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        return signature.verify(signed);
    }
}
