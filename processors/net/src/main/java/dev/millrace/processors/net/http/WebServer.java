package dev.millrace.processors.net.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.millrace.processors.net.Tls;
import dev.millrace.processors.net.listen.Server;
import dev.millrace.processors.net.listen.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;

/** The JDK's HTTP server, with a thread for each request in progress. {@code NetPlugin} sets its properties. */
final class WebServer implements Server {
    /** How long a request waits for room in a full flow. */
    static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final int BACKLOG = 1024;

    private final HttpServer server;
    private final ExecutorService threads;

    WebServer(InetSocketAddress address, Optional<Tls> tls, int maxRequests, HttpHandler handler) throws IOException {
        server = tls.isPresent() ? secure(address, tls.get()) : HttpServer.create(address, BACKLOG);
        threads = new ThreadPoolExecutor(0, maxRequests, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
        server.setExecutor(threads);
        server.createContext("/", handler);
        server.start();
    }

    /** Sends an answer, with its body where HTTP allows one. A length of -1 is unknown. */
    static void answer(HttpExchange exchange, int status, long length, InputStream body) throws IOException {
        if (length == 0
                || status == 204
                || status == 304
                || exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        exchange.sendResponseHeaders(status, Math.max(0, length));
        try (OutputStream out = exchange.getResponseBody()) {
            body.transferTo(out);
        }
    }

    private static HttpServer secure(InetSocketAddress address, Tls tls) throws IOException {
        SSLContext context = tls.context();
        HttpsServer server = HttpsServer.create(address, BACKLOG);
        server.setHttpsConfigurator(new HttpsConfigurator(context) {
            @Override
            public void configure(HttpsParameters parameters) {
                parameters.setSSLParameters(tls.forServer(context));
            }
        });
        return server;
    }

    @Override
    public InetSocketAddress address() {
        return server.getAddress();
    }

    @Override
    public void stop() throws InterruptedException {
        threads.shutdown();
        try {
            threads.awaitTermination(Threads.GRACE.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            server.stop(0);
        }
    }
}
