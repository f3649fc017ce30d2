package dev.millrace.server.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderConfigurationRequest;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLSocketFactory;

/** The authorization code flow of OpenID Connect, with PKCE. It keeps nothing between a login's two halves. */
final class OidcProvider {
    private static final int TIMEOUT_MILLIS = 10_000;

    private final AuthSettings.Oidc settings;
    private final SSLSocketFactory sockets;
    private final OIDCProviderMetadata metadata;

    /** What ties the provider's answer to the browser that asked. */
    record Attempt(String state, String nonce, String verifier, String callback) {
        static Attempt to(String callback) {
            return new Attempt(Secrets.random(), Secrets.random(), Secrets.random(), callback);
        }
    }

    record Identity(String name, List<String> groups) {}

    /** Asks the provider where its endpoints are. */
    OidcProvider(AuthSettings.Oidc settings) throws IOException {
        this.settings = settings;
        this.sockets = Trust.of(settings.caFile()).getSocketFactory();
        try {
            HTTPResponse answer =
                    send(new OIDCProviderConfigurationRequest(new Issuer(settings.issuer())).toHTTPRequest());
            answer.ensureStatusCode(HTTPResponse.SC_OK);
            this.metadata = OIDCProviderMetadata.parse(answer.getBody());
        } catch (ParseException e) {
            throw new IOException(settings.issuer() + " does not describe a provider: " + e.getMessage(), e);
        }
        if (!metadata.getIssuer().getValue().equals(settings.issuer())) {
            throw new IOException("'auth.oidc.issuer' is '" + settings.issuer() + "', but the provider calls itself '"
                    + metadata.getIssuer() + "'.");
        }
    }

    AuthSettings.Oidc settings() {
        return settings;
    }

    URI loginPage(Attempt attempt) {
        Scope scope = new Scope("openid");
        settings.scopes().forEach(scope::add);
        return new AuthenticationRequest.Builder(
                        ResponseType.CODE, scope, new ClientID(settings.clientId()), URI.create(attempt.callback()))
                .endpointURI(metadata.getAuthorizationEndpointURI())
                .state(new State(attempt.state()))
                .nonce(new Nonce(attempt.nonce()))
                .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    Identity redeem(Attempt attempt, String code) throws IOException {
        try {
            TokenResponse answer = OIDCTokenResponseParser.parse(send(tokenRequest(attempt, code)));
            if (!(answer instanceof OIDCTokenResponse tokens)) {
                throw new IOException("The provider refused the code: "
                        + answer.toErrorResponse().getErrorObject().getCode() + ".");
            }
            return identity(validate(tokens.getOIDCTokens().getIDToken(), attempt));
        } catch (ParseException | java.text.ParseException | BadJOSEException | JOSEException e) {
            throw new IOException("The provider's answer is not valid: " + e.getMessage(), e);
        }
    }

    private HTTPRequest tokenRequest(Attempt attempt, String code) {
        AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                new AuthorizationCode(code), URI.create(attempt.callback()), new CodeVerifier(attempt.verifier()));
        ClientID client = new ClientID(settings.clientId());
        URI endpoint = metadata.getTokenEndpointURI();
        if (settings.clientSecret().isEmpty()) {
            return new TokenRequest.Builder(endpoint, client, grant).build().toHTTPRequest();
        }
        Secret secret = new Secret(settings.clientSecret().get().reveal());
        List<ClientAuthenticationMethod> methods = metadata.getTokenEndpointAuthMethods();
        boolean basic = methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
        return new TokenRequest.Builder(
                        endpoint,
                        basic ? new ClientSecretBasic(client, secret) : new ClientSecretPost(client, secret),
                        grant)
                .build()
                .toHTTPRequest();
    }

    /** The keys are fetched for each login, so that a provider may change them at any time. */
    private IDTokenClaimsSet validate(JWT token, Attempt attempt)
            throws IOException, java.text.ParseException, BadJOSEException, JOSEException {
        if (token == null
                || !(token.getHeader().getAlgorithm() instanceof JWSAlgorithm algorithm)
                || !JWSAlgorithm.Family.SIGNATURE.contains(algorithm)) {
            throw new BadJOSEException("It holds no ID token that is signed with one of the provider's public keys.");
        }
        JWKSet keys = JWKSet.parse(Objects.toString(
                send(new HTTPRequest(HTTPRequest.Method.GET, metadata.getJWKSetURI()))
                        .getBody(),
                ""));
        return new IDTokenValidator(metadata.getIssuer(), new ClientID(settings.clientId()), algorithm, keys)
                .validate(token, new Nonce(attempt.nonce()));
    }

    private Identity identity(IDTokenClaimsSet claims) {
        String name = Objects.requireNonNullElse(
                claims.getStringClaim(settings.userClaim()), claims.getSubject().getValue());
        Object groups = claims.getClaim(settings.groupsClaim());
        // Anyone can claim an address that nobody has checked.
        boolean unchecked = settings.groupsClaim().equals("email")
                && !String.valueOf(claims.getClaim("email_verified")).equals("true");
        if (groups == null || unchecked) {
            return new Identity(name, List.of());
        }
        return new Identity(
                name,
                groups instanceof List<?> list
                        ? list.stream().map(String::valueOf).toList()
                        : List.of(groups.toString()));
    }

    private HTTPResponse send(HTTPRequest request) throws IOException {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setSSLSocketFactory(sockets);
        request.setFollowRedirects(false);
        return request.send();
    }
}
