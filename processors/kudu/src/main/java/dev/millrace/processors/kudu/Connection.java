package dev.millrace.processors.kudu;

import dev.millrace.api.UnavailableException;
import dev.millrace.delivery.Kerberos;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kudu.client.AsyncKuduClient;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.jspecify.annotations.Nullable;

/** A client of one cluster, made on first use, and the threads that wait for its answers. */
final class Connection implements AutoCloseable {
    private static final int SHOWN_CHARACTERS = 300;

    private final KuduCluster.Settings settings;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "kudu-write");
        thread.setDaemon(true);
        return thread;
    });
    private final Object building = new Object();
    private volatile @Nullable AsyncKuduClient client;

    Connection(KuduCluster.Settings settings) {
        this.settings = settings;
    }

    Masters masters() {
        return settings.masters();
    }

    ExecutorService threads() {
        return threads;
    }

    /** The client. The first call may log in, and so belongs on one of the {@link #threads()}. */
    KuduClient client() {
        synchronized (building) {
            AsyncKuduClient known = client;
            if (known == null) {
                known = settings.kerberos().map(this::buildAs).orElseGet(this::build);
                client = known;
            }
            return known.syncClient();
        }
    }

    /** The client takes the subject that is current while it is built, and keeps it. */
    private AsyncKuduClient buildAs(Kerberos login) {
        try {
            return login.call(this::build);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private AsyncKuduClient build() {
        return new AsyncKuduClient.AsyncKuduClientBuilder(masters().addresses())
                .defaultOperationTimeoutMs(settings.timeout().toMillis())
                .defaultAdminOperationTimeoutMs(settings.timeout().toMillis())
                .saslProtocolName(settings.saslName())
                .requireAuthentication(settings.kerberos().isPresent())
                .disableStatistics()
                .build();
    }

    /** Asks the masters what there is. */
    String describe() {
        try {
            return "has " + client().getTablesList().getTablesList().size() + " tables at " + masters();
        } catch (KuduException e) {
            throw unavailable("list tables", e);
        }
    }

    /** Says that something could not be done, for a reason that does not lie in the data. */
    UnavailableException unavailable(String act, KuduException cause) {
        String remedy = "";
        if (cause.getStatus().isNotAuthorized()) {
            remedy = " Check the cluster's 'kerberos' and the principal's privileges.";
        } else if (cause.getStatus().isServiceUnavailable()) {
            // This is how the client reports that every master refused it, as one does without a login.
            remedy = " Check the cluster's 'kerberos' and 'masters'.";
        }
        return new UnavailableException(
                "Cannot " + act + " in Kudu at " + masters() + ": " + brief(cause.getMessage()) + "." + remedy, cause);
    }

    /** The client's messages end in a trace of every attempt, which can run to pages. */
    static String brief(@Nullable String message) {
        String line = String.valueOf(message).lines().findFirst().orElse("");
        return line.length() <= SHOWN_CHARACTERS ? line : line.substring(0, SHOWN_CHARACTERS) + "…";
    }

    /** Does not wait for the client's shutdown, which lasts as long as a write to a dead server. */
    @Override
    public void close() {
        threads.shutdownNow();
        AsyncKuduClient known = client;
        if (known != null) {
            known.shutdown();
        }
    }
}
