package dev.millrace.monitor.alerts;

import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.storage.Percent;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The {@code alerts} section of a node's settings. All of it can change while the node runs. */
public record AlertSettings(
        @Doc("The `http` or `https` URL to which each alert, and its recovery, is posted as JSON.")
        Optional<Secret> webhook,

        @Doc("How long a source may bring nothing, counted from when it was next due; 0s is for ever.") @Default("1h")
        Duration silentSource,

        @Doc("The sources, or groups of them, whose silence is no reason for an alert.")
        List<String> quietSources,

        @Doc("How long a FlowFile may wait in a connection; 0s is for ever.") @Default("15m")
        Duration oldQueue,

        @Doc(
                "So many FlowFiles in a processor's failure queue, or failed within five minutes, raise an alert; 0 never does.")
        @Default("1")
        @Min("0")
        long failures,

        @Doc("Less free room than this on one of the node's disks raises an alert; 0% never does.") @Default("10%")
        Percent lowDisk,

        @Doc("How long a processor's calls may fail, or a destination may not answer; 0s is for ever.") @Default("2m")
        Duration deadDestination)
        implements Checked {

    /** What a node has when nothing is set. */
    public static final AlertSettings DEFAULTS = new AlertSettings(
            Optional.empty(),
            Duration.ofHours(1),
            List.of(),
            Duration.ofMinutes(15),
            1,
            new Percent(10),
            Duration.ofMinutes(2));

    @Override
    public void check(Findings findings) {
        if (webhook.isPresent() && address().isEmpty()) {
            findings.error("webhook", "'webhook' needs a URL such as https://hooks.example.com/millrace.");
        }
    }

    /** For a batch job, whose sources are meant to fall silent. */
    public AlertSettings withoutSilence() {
        return new AlertSettings(webhook, Duration.ZERO, quietSources, oldQueue, failures, lowDisk, deadDestination);
    }

    /** The webhook's URL, which is as secret as the setting. */
    Optional<URI> address() {
        try {
            return webhook.map(secret -> URI.create(secret.reveal().strip()))
                    .filter(uri -> uri.getHost() != null
                            && String.valueOf(uri.getScheme()).matches("(?i)https?"));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }
}
