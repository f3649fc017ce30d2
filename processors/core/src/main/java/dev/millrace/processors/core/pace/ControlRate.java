package dev.millrace.processors.core.pace;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Routed;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;

@Processor(inside = true)
@Doc("""
        Lets only so much through in any span of time. A FlowFile is never cut: it passes while there is any room \
        left, and if it goes over the limit, the next waits so much longer.

        A crash loses and repeats nothing. A restart forgets what has passed, so a full allowance follows it.""")
@Example(title = "Ten calls a second", yaml = "{max-count: 10, per: 1s}")
@Example(title = "A million rows a minute for each table", yaml = """
        {max-sum: 1000000, sum-of: record.count, group-by: table}""")
public final class ControlRate implements Task {
    private static final String EXCEEDED = "rate exceeded";
    private static final int BATCH = 1000;

    /** What becomes of a FlowFile for which there is no room. */
    public enum Excess {
        WAIT,
        ROUTE
    }

    public record Settings(
            @Doc("The span of time that the limits are for.") @Default("1m") @Min("1ms")
            Duration per,

            @Doc("The most FlowFiles.") @Min("1") Optional<Long> maxCount,
            @Doc("The most content.") @Min("1 B") Optional<DataSize> maxSize,

            @Doc("The greatest sum of the attribute `sum-of`.") @Min("1")
            Optional<Long> maxSum,

            @Doc("The attribute to add up. A FlowFile fails if that is not a whole number from 0 on.")
            Optional<String> sumOf,

            @Doc("Each value of this attribute has limits of its own, and holds up no other. FlowFiles that had to "
                    + "wait may then be overtaken.")
            Optional<String> groupBy,

            @Doc("Whether a FlowFile over the limit waits, or is routed to `rate exceeded`.") @Default("wait")
            Excess excess)
            implements Checked, Routed {
        @Override
        public List<String> relationships() {
            return excess == Excess.ROUTE ? List.of("success", EXCEEDED) : List.of();
        }

        @Override
        public void check(Findings findings) {
            if (maxSum.isPresent() != sumOf.isPresent()) {
                findings.error(
                        maxSum.isPresent() ? "max-sum" : "sum-of", "'max-sum' and 'sum-of' go together. Set both.");
            } else if (maxCount.isEmpty() && maxSize.isEmpty() && maxSum.isEmpty()) {
                findings.error("max-count", "ControlRate needs a limit. Set 'max-count', 'max-size' or 'max-sum'.");
            }
        }
    }

    private record Limit(long most, ToLongFunction<FlowFile> amount) {}

    private final Settings settings;
    private final Context context;
    private final List<Limit> limits = new ArrayList<>();
    private final Map<String, List<Allowance>> groups = new HashMap<>();
    private Instant nextSweep = Instant.MIN;

    public ControlRate(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        settings.maxCount().ifPresent(most -> limits.add(new Limit(most, input -> 1)));
        settings.maxSize()
                .ifPresent(most -> limits.add(
                        new Limit(most.bytes(), input -> input.content().size())));
        settings.maxSum().ifPresent(most -> limits.add(new Limit(most, this::summand)));
    }

    @Override
    public void run() {
        Instant now = context.clock().instant();
        if (now.isAfter(nextSweep)) {
            groups.values().removeIf(group -> group.stream().allMatch(allowance -> allowance.isUnused(now)));
            nextSweep = now.plus(settings.per());
        }
        // With one group the input simply stays in its queue, which keeps its order and costs nothing.
        boolean inLine = settings.groupBy().isEmpty() && settings.excess() == Excess.WAIT;
        try (Transaction transaction = context.begin()) {
            for (int taken = 0; taken < BATCH; taken++) {
                Instant opening = inLine ? opensAt(allowances(""), now) : now;
                if (opening.isAfter(now)) {
                    context.wakeAt(opening);
                    break;
                }
                Optional<FlowFile> input = transaction.take();
                if (input.isEmpty()) {
                    break;
                }
                admit(input.get(), transaction, now);
            }
            transaction.commit();
        }
    }

    private void admit(FlowFile input, Transaction transaction, Instant now) {
        long[] amounts;
        try {
            amounts = limits.stream()
                    .mapToLong(limit -> limit.amount().applyAsLong(input))
                    .toArray();
        } catch (DataException e) {
            transaction.fail(input, String.valueOf(e.getMessage()));
            return;
        }
        List<Allowance> group =
                allowances(settings.groupBy().map(input::attribute).orElse(""));
        Instant opening = opensAt(group, now);
        if (!opening.isAfter(now)) {
            for (int index = 0; index < amounts.length; index++) {
                group.get(index).use(amounts[index], now);
            }
            transaction.route(input, "success");
        } else if (settings.excess() == Excess.ROUTE) {
            transaction.route(input, EXCEEDED);
        } else {
            transaction.penalize(input, Duration.between(now, opening).plusMillis(1));
        }
    }

    private List<Allowance> allowances(String group) {
        return groups.computeIfAbsent(
                group,
                key -> limits.stream()
                        .map(limit -> new Allowance(limit.most(), settings.per()))
                        .toList());
    }

    private static Instant opensAt(List<Allowance> group, Instant now) {
        return group.stream()
                .map(allowance -> allowance.opensAt(now))
                .max(Instant::compareTo)
                .orElse(now);
    }

    private long summand(FlowFile input) {
        String name = settings.sumOf().orElseThrow();
        String text = Objects.requireNonNullElse(input.attribute(name), "");
        if (!text.matches("\\d{1,18}")) {
            throw new DataException(
                    "The attribute '" + name + "' needs a whole number from 0 on, but is '" + text + "'.");
        }
        return Long.parseLong(text);
    }
}
