package dev.millrace.processors.kudu;

import dev.millrace.api.Context;
import dev.millrace.api.Service;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.delivery.Kerberos;
import dev.millrace.delivery.limit.AdaptiveLimit;
import java.time.Duration;
import java.util.Optional;

@Service
@Doc("""
        A Kudu cluster. All processors that write to the same masters share one limit on the writes in flight, also \
        when they name different services. The limit grows while latency holds and shrinks on overload; each \
        processor shows its value and reason as `limit`.

        The service holds no data, so a crash cannot harm any.""")
@Example(title = "Three masters", yaml = "masters: kudu1:7051,kudu2:7051,kudu3:7051")
public final class KuduCluster {
    /** About what a full write takes on the heap while Kudu's client holds it. */
    private static final long HEAP_BYTES_PER_WRITE = 8 << 20;

    private static final String[] ADVICE = {
        "Look in the tablet servers' logs for why they refuse writes. If it is \"Soft memory limit exceeded\", raise their"
                + " memory limit, `--memory_limit_hard_bytes`, as far as their hosts allow.",
        "Raise Kudu's maintenance threads, `--maintenance_manager_num_threads`, so that it flushes memory sooner. One"
                + " for every three data directories is usual on spinning disks. Both flags need a restart.",
        "If only some tablet servers are busy, hash the table's key over more tablets."
    };

    public record Settings(
            @Doc("The masters, separated by commas. A port that is left out is 7051.")
            Masters masters,

            @Doc("How long to wait for an answer. A write that takes longer counts as overload, and is sent again.")
            @Default("30s")
            @Min("100ms")
            Duration timeout,

            @Doc("Who writes, where the cluster asks for Kerberos.")
            Optional<Kerberos> kerberos,

            @Doc("The first part of the servers' Kerberos principal.") @Default("kudu")
            String saslName,

            @Doc("Fixes the number of writes in flight. Leave it out, unless you are measuring.") @Min("1") @Max("1024")
            Optional<Integer> fixedLimit) {}

    private final Settings settings;

    public KuduCluster(Settings settings) {
        this.settings = settings;
    }

    /** The flow's one connection with these settings. */
    Connection connection(Context context) {
        // A client keeps its login's subject, so it must not outlive that login when a reload makes another.
        String identity = settings.kerberos()
                .map(login -> login.principal() + " " + System.identityHashCode(login))
                .orElse("");
        String key = String.join(
                " ",
                "Kudu",
                settings.masters().toString(),
                settings.timeout().toString(),
                settings.saslName(),
                identity);
        return context.shared(key, Connection.class, () -> new Connection(settings));
    }

    /** A processor's share of the cluster's limit. Writes in flight may take a quarter of the heap. */
    AdaptiveLimit.Writer joinLimit(Context context) {
        String destination = "Kudu at " + settings.masters();
        int most = (int) Math.max(4, Math.min(256, Runtime.getRuntime().maxMemory() / 4 / HEAP_BYTES_PER_WRITE));
        return settings.fixedLimit()
                .map(value -> AdaptiveLimit.joinFixed(context, destination, value, ADVICE))
                .orElseGet(() -> AdaptiveLimit.join(context, destination, most, ADVICE));
    }
}
