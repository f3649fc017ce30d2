package dev.millrace.flow;

import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.flow.plan.Balance;
import dev.millrace.flow.plan.Queueing;
import dev.millrace.flow.schedule.Cron;
import dev.millrace.flow.schedule.CronExpression;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The keys that belong to the flow and not to a component's type, declared in the same way as settings are. */
public final class Keys {
    private Keys() {}

    /** The keys of every processor, besides {@code type} and {@code from}. */
    public record Common(
            @Doc("Fires once in each such period.") Optional<Duration> every,

            @Doc("Fires at the times of a Quartz CRON expression, such as `0 30 2 * * ?`.")
            Optional<CronExpression> cron,

            @Doc("The time zone of `cron`. It is the machine's if not given.")
            Optional<ZoneId> timeZone,

            @Doc("What becomes of `cron` firings that fell due while the flow was stopped. By default, `run-once`.")
            Optional<Cron.Missed> missed,

            @Doc("The relationships whose FlowFiles are dropped on purpose.")
            List<String> drop,

            @Doc("Tries an input again before it is let through to a relationship.")
            Optional<Retrying> retry,

            @Doc("How long a penalised FlowFile waits.") @Default("30s")
            Duration penalty,

            @Doc("The most calls in progress at once. By default the engine decides.") @Min("1")
            Optional<Integer> maxTasks,

            @Doc("A disabled processor does not run, and its input waits.") @Default("false")
            boolean disabled,

            @Doc("The name or path that the processor had before, whose queues and state it takes over.")
            Optional<String> was,

            @Doc("Where a source runs in a cluster: on `one-node` at a time, with its state shared, or on `every-node`."
                    + " By default, those that read a folder or query a database run on one.")
            Optional<RunOn> runOn)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (every.isPresent() && cron.isPresent()) {
                findings.error("cron", "A processor has either 'every' or 'cron'. Remove one of them.");
            }
            if (cron.isEmpty() && timeZone.isPresent()) {
                findings.error("time-zone", "'time-zone' belongs to 'cron', which is not given. Remove it.");
            }
            if (cron.isEmpty() && missed.isPresent()) {
                findings.error("missed", "'missed' belongs to 'cron', which is not given. Remove it.");
            }
            if (cron.isPresent()
                    && cron.get().after(Clock.systemUTC().instant(), zone()).isEmpty()) {
                findings.warning("cron", "'" + cron.get() + "' names no time in the future, so it will never fire.");
            }
        }

        ZoneId zone() {
            return timeZone.orElseGet(ZoneId::systemDefault);
        }
    }

    /** Where a source runs in a cluster. */
    public enum RunOn {
        ONE_NODE,
        EVERY_NODE
    }

    /** The keys of {@code retry}. */
    public record Retrying(
            @Doc("How many more tries an input gets.") @Default("3") @Min("0")
            int times,

            @Doc("The relationships that lead to another try.") @Default("[failure]")
            List<String> on,

            @Doc("The first wait, which doubles with each try.") @Default("1s")
            Duration backOff,

            @Doc("The longest wait.") @Default("10m") Duration maxBackOff) {}

    /** The long form of one entry of {@code from}. */
    public record Connection(
            @Doc("The name or path of the processor.") String processor,
            @Doc("Its relationship. By default, its first.") Optional<String> relationship,

            @Doc("The processor pauses while this many FlowFiles are queued.") @Default("10000") @Min("1")
            long maxCount,

            @Doc("The processor pauses while this much is queued.") @Default("1 GB") @Min("1 B")
            DataSize maxSize,

            @Doc(
                    "Connections of a group that give the same name here are one queue, and each FlowFile goes to one taker.")
            Optional<String> share,

            @Doc("A processor takes from a shared queue only while all those of a higher priority are failing.")
            @Default("0")
            int priority,

            @Doc("Which FlowFiles are taken first: `priority` (the attribute, lowest first), `oldest-first` or"
                    + " `newest-first`. A later entry breaks ties. By default, the first to arrive.")
            List<Queueing.Order> order,

            @Doc("A queued FlowFile that was made longer ago than this is dropped.") @Min("1ms")
            Optional<Duration> expireAfter,

            @Doc(
                    "Which node of a cluster gets a FlowFile: this one (`none`), each in turn (`round-robin`), the one that"
                            + " has its key (`by-attribute`), or a `single-node`.")
            @Default("none")
            Balance.Strategy balance,

            @Doc("The attribute that is the key of `by-attribute`. FlowFiles with one value keep their order.")
            Optional<String> attribute,

            @Doc("Whether a balanced connection compresses what it sends.") @Default("false")
            boolean compress,

            @Doc("The most nodes that can share a balanced connection. By default, 12. It can be raised, not lowered.")
            @Min("1")
            @Max("1000")
            Optional<Integer> partitions)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (balance == Balance.Strategy.BY_ATTRIBUTE && attribute.orElse("").isEmpty()) {
                findings.error("balance", "'by-attribute' needs a key. Add 'attribute:' with an attribute's name.");
            }
            if (balance != Balance.Strategy.BY_ATTRIBUTE && attribute.isPresent()) {
                findings.error("attribute", "'attribute' belongs to 'balance: by-attribute'. Add that, or remove it.");
            }
            if (balance == Balance.Strategy.NONE && compress) {
                findings.error("compress", "'compress' belongs to 'balance', which is not given. Remove it.");
            }
            if (partitions.isPresent()
                    && (balance == Balance.Strategy.NONE || balance == Balance.Strategy.SINGLE_NODE)) {
                findings.error("partitions", "'partitions' belongs to 'round-robin' and 'by-attribute'. Remove it.");
            }
            if (balance != Balance.Strategy.NONE && share.isPresent()) {
                findings.error("balance", "A shared queue cannot be balanced. Remove 'balance' or 'share'.");
            }
        }

        Optional<Balance> balancing() {
            int count = balance == Balance.Strategy.SINGLE_NODE ? 1 : partitions.orElse(Balance.USUAL_PARTITIONS);
            return Optional.of(new Balance(balance, attribute.orElse(""), compress, count))
                    .filter(any -> balance != Balance.Strategy.NONE);
        }
    }
}
