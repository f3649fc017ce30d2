package dev.millrace.processors.net.invoke;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.DataException;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.Secret;
import dev.millrace.processors.net.Tls;
import dev.millrace.processors.net.http.LimitedStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.StandardAuthScheme;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.DefaultRedirectStrategy;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.client5.http.impl.auth.CredentialsProviderBuilder;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.protocol.RedirectLocations;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.NoopHostnameVerifier;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** The connections of one InvokeHTTP. It is apart from the processor so that the library loads only when a call is made. */
final class Client implements AutoCloseable {
    private final InvokeHTTP.Settings settings;
    private final CloseableHttpClient http;

    Client(InvokeHTTP.Settings settings) {
        this.settings = settings;
        PoolingHttpClientConnectionManagerBuilder pool = PoolingHttpClientConnectionManagerBuilder.create()
                .setMaxConnPerRoute(settings.parallel())
                .setMaxConnTotal(settings.parallel() + 16)
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(Timeout.of(settings.connectTimeout()))
                        .setSocketTimeout(Timeout.of(settings.readTimeout()))
                        .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS)
                        .build())
                .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                        .http1Config(Http1Config.custom()
                                .setMaxLineLength(64 << 10)
                                .setMaxHeaderCount(200)
                                .build())
                        .build());
        settings.tls().ifPresent(tls -> pool.setTlsSocketStrategy(secure(tls)));
        HttpClientBuilder builder = HttpClients.custom()
                .setConnectionManager(pool.build())
                .disableAutomaticRetries()
                .disableContentCompression()
                .setUserAgent("Millrace")
                .setRedirectStrategy(new Redirects(settings.username().isPresent()
                        || !settings.secretHeaders().isEmpty()))
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setRedirectsEnabled(settings.followRedirects())
                        .setMaxRedirects(20)
                        .setCircularRedirectsAllowed(true)
                        .setProtocolUpgradeEnabled(false)
                        .build());
        if (!settings.cookies()) {
            builder.disableCookieManagement();
        }
        settings.proxy().ifPresent(proxy -> builder.setProxy(new HttpHost(proxy.host(), proxy.port())));
        http = builder.build();
    }

    /** Opens a connection and closes it again, and loads the key stores. */
    static String reach(URI url, InvokeHTTP.Settings settings) throws IOException {
        settings.tls().ifPresent(Tls::context);
        HttpHost host = HttpHost.create(url);
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress(host.getHostName(), DefaultSchemePortResolver.INSTANCE.resolve(host)),
                    (int) settings.connectTimeout().toMillis());
            return "takes connections; no request was sent";
        }
    }

    /** Sends a request, and stores the body of its answer. */
    Answer call(HttpUriRequestBase request, URI url, Workspace workspace) throws IOException {
        boolean unzips = !request.containsHeader("Accept-Encoding") && !request.containsHeader("Range");
        if (unzips) {
            request.setHeader("Accept-Encoding", "gzip");
        }
        HttpClientContext state = HttpClientContext.create();
        state.setCredentialsProvider(credentials(url));
        return http.execute(request, state, response -> {
            Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (Header header : response.getHeaders()) {
                headers.merge(header.getName(), header.getValue(), (first, next) -> first + ", " + next);
            }
            ContentWriter body = workspace.write();
            if (response.getEntity() != null) {
                PushbackInputStream in =
                        new PushbackInputStream(response.getEntity().getContent());
                boolean zipped = unzips && "gzip".equalsIgnoreCase(headers.get("Content-Encoding")) && hasMore(in);
                if (zipped) {
                    headers.remove("Content-Encoding");
                    headers.remove("Content-Length");
                }
                new LimitedStream(
                                zipped ? new GZIPInputStream(in) : in,
                                settings.maxResponseSize(),
                                () -> tooLarge(request))
                        .transferTo(settings.ignoreBody() ? OutputStream.nullOutputStream() : body);
            }
            List<URI> redirects = Optional.ofNullable(state.getRedirectLocations())
                    .map(RedirectLocations::getAll)
                    .orElse(List.of());
            return new Answer(
                    response.getCode(),
                    Objects.requireNonNullElse(response.getReasonPhrase(), ""),
                    headers,
                    body.finish(),
                    redirects.isEmpty() ? url : redirects.get(redirects.size() - 1),
                    peer(state.getSSLSession()));
        });
    }

    @Override
    public void close() {
        http.close(CloseMode.IMMEDIATE);
    }

    /** Without the cancelling, the library would read the rest of the answer to save the connection. */
    private DataException tooLarge(HttpUriRequestBase request) {
        request.cancel();
        return new DataException(
                "The answer has more than " + settings.maxResponseSize() + ". Raise 'max-response-size'.");
    }

    private CredentialsProvider credentials(URI url) {
        CredentialsProviderBuilder known = CredentialsProviderBuilder.create();
        settings.username()
                .filter(user -> settings.digest())
                .ifPresent(user -> known.add(
                        new AuthScope(HttpHost.create(url), null, StandardAuthScheme.DIGEST),
                        user,
                        letters(settings.password())));
        settings.proxy()
                .ifPresent(proxy -> proxy.username()
                        .ifPresent(user ->
                                known.add(new AuthScope(proxy.host(), proxy.port()), user, letters(proxy.password()))));
        return known.build();
    }

    private static char[] letters(Optional<Secret> password) {
        return password.map(Secret::reveal).orElse("").toCharArray();
    }

    private static boolean hasMore(PushbackInputStream in) throws IOException {
        int first = in.read();
        if (first >= 0) {
            in.unread(first);
        }
        return first >= 0;
    }

    private static Optional<String> peer(@Nullable SSLSession session) throws IOException {
        return session == null
                ? Optional.empty()
                : Optional.of(session.getPeerPrincipal().getName());
    }

    private static TlsSocketStrategy secure(Tls tls) {
        SSLContext context = tls.context();
        SSLParameters parameters = tls.forClient(context);
        return ClientTlsStrategyBuilder.create()
                .setSslContext(context)
                .setTlsVersions(parameters.getProtocols())
                .setCiphers(parameters.getCipherSuites())
                .setHostVerificationPolicy(
                        tls.verifyHost() ? HostnameVerificationPolicy.BUILTIN : HostnameVerificationPolicy.CLIENT)
                .setHostnameVerifier(NoopHostnameVerifier.INSTANCE)
                .buildClassic();
    }

    /** Keeps credentials from being sent on to another server. */
    private static final class Redirects extends DefaultRedirectStrategy {
        private final boolean hasSecrets;

        Redirects(boolean hasSecrets) {
            this.hasSecrets = hasSecrets;
        }

        @Override
        public boolean isRedirectAllowed(HttpHost from, HttpHost to, HttpRequest redirect, HttpContext context) {
            return hasSecrets
                    ? withPort(from).equals(withPort(to))
                    : super.isRedirectAllowed(from, to, redirect, context);
        }

        private static HttpHost withPort(HttpHost host) {
            return new HttpHost(
                    host.getSchemeName(), host.getHostName(), DefaultSchemePortResolver.INSTANCE.resolve(host));
        }
    }
}
