package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An OpenID Connect provider on loopback. It holds its client to the protocol, and can itself be made to break it. */
final class TestProvider implements AutoCloseable {
    private static final String CLIENT =
            "Basic " + Base64.getEncoder().encodeToString("millrace:s3cret".getBytes(UTF_8));

    /** Claims that replace those of a good ID token. */
    final Map<String, Object> claims = new ConcurrentHashMap<>();

    volatile Signature signature = Signature.GOOD;

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ECKey key = newKey();
    private final Map<String, Map<String, String>> codes = new ConcurrentHashMap<>();

    enum Signature {
        GOOD,
        UNKNOWN_KEY,
        NONE
    }

    TestProvider() throws IOException {
        server.createContext(
                "/.well-known/openid-configuration",
                http -> answer(
                        http,
                        200,
                        Map.of(
                                "issuer", issuer(),
                                "authorization_endpoint", issuer() + "/login",
                                "token_endpoint", issuer() + "/token",
                                "jwks_uri", issuer() + "/keys",
                                "subject_types_supported", List.of("public"))));
        server.createContext("/keys", http -> answer(http, 200, new JWKSet(key).toJSONObject(true)));
        server.createContext("/token", this::redeem);
        server.start();
    }

    String issuer() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Map<String, String> settings() {
        return Map.of(
                "auth.oidc.issuer", issuer(),
                "auth.oidc.client-id", "millrace",
                "auth.oidc.client-secret", "s3cret",
                "auth.oidc.groups.operator", "ops");
    }

    /** Stands for the login page, and returns the URL to which that sends the browser back. */
    String logInAt(String page) {
        Map<String, String> asked = parameters(URI.create(page).getRawQuery());
        String code = Secrets.random();
        codes.put(code, asked);
        return asked.get("redirect_uri") + "?state=" + asked.get("state") + "&session_state=1&code=" + code;
    }

    private void redeem(HttpExchange http) throws IOException {
        Map<String, String> form = parameters(new String(http.getRequestBody().readAllBytes(), UTF_8));
        Map<String, String> asked = codes.remove(form.get("code"));
        if (asked == null
                || !CLIENT.equals(http.getRequestHeaders().getFirst("Authorization"))
                || !asked.get("redirect_uri").equals(form.get("redirect_uri"))
                || !CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(form.get("code_verifier")))
                        .getValue()
                        .equals(asked.get("code_challenge"))) {
            answer(http, 400, Map.of("error", "invalid_grant"));
        } else {
            answer(http, 200, Map.of("token_type", "Bearer", "access_token", "a", "id_token", idToken(asked)));
        }
    }

    private String idToken(Map<String, String> asked) throws IOException {
        JWTClaimsSet.Builder token = new JWTClaimsSet.Builder()
                .issuer(issuer())
                .audience("millrace")
                .subject("1234")
                .issueTime(new Date())
                .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                .claim("nonce", asked.get("nonce"))
                .claim("preferred_username", "ada")
                .claim("groups", List.of("all", "ops"));
        claims.forEach(token::claim);
        if (signature == Signature.NONE) {
            return new PlainJWT(token.build()).serialize();
        }
        try {
            SignedJWT signed = new SignedJWT(new JWSHeader(JWSAlgorithm.ES256), token.build());
            signed.sign(new ECDSASigner(signature == Signature.GOOD ? key : newKey()));
            return signed.serialize();
        } catch (JOSEException e) {
            throw new IOException(e);
        }
    }

    private static ECKey newKey() throws IOException {
        try {
            return new ECKeyGenerator(Curve.P_256).generate();
        } catch (JOSEException e) {
            throw new IOException(e);
        }
    }

    private static Map<String, String> parameters(String query) {
        Map<String, String> values = new HashMap<>();
        URLUtils.parseParameters(query).forEach((name, all) -> values.put(name, all.get(0)));
        return values;
    }

    private static void answer(HttpExchange http, int status, Object json) throws IOException {
        try (http) {
            byte[] body = Json.MAPPER.writeValueAsBytes(json);
            http.getResponseHeaders().set("Content-Type", "application/json");
            http.sendResponseHeaders(status, body.length);
            http.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
