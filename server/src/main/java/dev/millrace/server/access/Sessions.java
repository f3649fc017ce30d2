package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.millrace.server.access.AccountStore.Contents;
import dev.millrace.server.access.AccountStore.User;
import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Role;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;

/**
 * Logins as signed tokens, which any node with the same store can check. A local user's role is looked up for each
 * request, and the token ends with their password. The role of a directory's or provider's user is in the token.
 */
final class Sessions {
    static final String LDAP = "ldap:";
    static final String OIDC = "oidc:";
    private static final String SESSION = "session";
    private static final String ATTEMPT = "oidc-attempt";

    private final AccountStore store;
    private final Clock clock;

    Sessions(AccountStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    String ofLocal(String name, User user, Duration length) {
        return sign(new JWTClaimsSet.Builder().subject(name).claim("stamp", stamp(user)), SESSION, length);
    }

    String ofExternal(Caller caller, Duration length) {
        return sign(
                new JWTClaimsSet.Builder()
                        .subject(caller.name())
                        .claim("role", caller.role().name()),
                SESSION,
                length);
    }

    Optional<Caller> holderOf(String token, AuthSettings settings) {
        return verify(token, SESSION).flatMap(claims -> {
            String name = claims.getSubject();
            if (claims.getClaim("role") instanceof String role) {
                boolean inUse = name.startsWith(LDAP)
                        ? settings.ldap().isPresent()
                        : settings.oidc().isPresent();
                return inUse ? Optional.of(new Caller(name, Role.valueOf(role))) : Optional.empty();
            }
            return Optional.ofNullable(store.read().users().get(name))
                    .filter(user -> stamp(user).equals(claims.getClaim("stamp")))
                    .map(user -> new Caller(name, user.role()));
        });
    }

    void end(String token) {
        verify(token, SESSION)
                .ifPresent(claims -> store.update(contents -> {
                    contents.loggedOut().values().removeIf(clock.instant()::isAfter);
                    contents.loggedOut().put(claims.getJWTID(), expiry(claims));
                }));
    }

    void endAll() {
        store.update(contents -> {
            contents.keys().remove(Contents.SESSIONS);
            contents.loggedOut().clear();
        });
    }

    String seal(OidcProvider.Attempt attempt, Duration length) {
        return sign(
                new JWTClaimsSet.Builder()
                        .claim(
                                "parts",
                                List.of(attempt.state(), attempt.nonce(), attempt.verifier(), attempt.callback())),
                ATTEMPT,
                length);
    }

    Optional<OidcProvider.Attempt> unseal(String token) {
        return verify(token, ATTEMPT)
                .map(claims -> ((List<?>) claims.getClaim("parts"))
                        .stream().map(String::valueOf).toList())
                .map(parts -> new OidcProvider.Attempt(parts.get(0), parts.get(1), parts.get(2), parts.get(3)));
    }

    private String sign(JWTClaimsSet.Builder claims, String purpose, Duration length) {
        if (store.read().sessionKey().isEmpty()) {
            store.update(contents -> contents.keys().putIfAbsent(Contents.SESSIONS, Secrets.random()));
        }
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                claims.audience(purpose)
                        .jwtID(Secrets.random())
                        .expirationTime(Date.from(clock.instant().plus(length)))
                        .build());
        try {
            token.sign(new MACSigner(store.read().sessionKey().orElseThrow().getBytes(UTF_8)));
        } catch (JOSEException e) {
            throw new IllegalStateException("Cannot sign a session.", e);
        }
        return token.serialize();
    }

    private Optional<JWTClaimsSet> verify(String text, String purpose) {
        Contents contents = store.read();
        try {
            SignedJWT token = SignedJWT.parse(text);
            Optional<String> key = contents.sessionKey();
            if (key.isEmpty() || !token.verify(new MACVerifier(key.get().getBytes(UTF_8)))) {
                return Optional.empty();
            }
            return Optional.of(token.getJWTClaimsSet())
                    .filter(claims -> claims.getAudience().contains(purpose)
                            && clock.instant().isBefore(expiry(claims))
                            && !contents.loggedOut().containsKey(claims.getJWTID()));
        } catch (ParseException | JOSEException notOurs) {
            return Optional.empty();
        }
    }

    private static Instant expiry(JWTClaimsSet claims) {
        return claims.getExpirationTime().toInstant();
    }

    /** Changes with the password, and tells nothing of it, as the hash has a random salt. */
    private static String stamp(User user) {
        return Secrets.hash(user.passwordHash());
    }
}
