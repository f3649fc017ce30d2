package dev.millrace.processors.core.pace;

import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The wait is the engine's penalty, so back pressure counts it. A note in the state, which commits with the penalty,
 * tells a FlowFile that has waited from one that has just come.
 */
@Processor(relationships = "retry", failures = RetryFlowFile.EXCEEDED, inside = true)
@Doc("""
        Counts how often a FlowFile comes by, to end a loop of retries. It goes to `retry` after the processor's \
        `penalty`, or to `retries_exceeded` with the count removed. To try one processor again, its own `retry` is \
        simpler.

        A crash loses and repeats nothing, and the wait goes on.""")
@Example(title = "Five tries, then a reason", yaml = "{max-retries: 5, when-exceeded: {reason: gave up}}")
public final class RetryFlowFile implements Task {
    static final String EXCEEDED = "retries_exceeded";
    private static final int BATCH = 1000;

    /** What becomes of a FlowFile that another RetryFlowFile has counted under the same attribute. */
    public enum Reuse {
        FAIL,
        WARN,
        RESET
    }

    public record Settings(
            @Doc("How often a FlowFile goes to `retry`.") @Default("3")
            Expression maxRetries,

            @Doc("The attribute that holds the count. The same name with `.uuid` says which processor counted.")
            @Default("flowfile.retries")
            String attribute,

            @Doc("Whether a FlowFile waits for the `penalty` before it goes to `retry`.") @Default("true")
            boolean penalize,

            @Doc("Whether a count that is no number fails the FlowFile. Otherwise counting starts again.")
            @Default("false")
            boolean failOnText,

            @Doc("A count of another processor fails the FlowFile, or starts again with or without a warning.")
            @Default("fail")
            Reuse reuse,

            @Doc("Attributes to set for `retries_exceeded`, by name.")
            Map<String, Expression> whenExceeded)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (maxRetries.constant().filter(text -> number(text).isEmpty()).isPresent()) {
                findings.error("max-retries", notANumber(maxRetries.source()));
            }
        }
    }

    private final Settings settings;
    private final Context context;
    private final String owner;

    public RetryFlowFile(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.owner = settings.attribute() + ".uuid";
    }

    @Override
    public void run() {
        try (Transaction transaction = context.begin()) {
            for (FlowFile input : transaction.take(BATCH, Long.MAX_VALUE)) {
                try {
                    decide(input, transaction);
                } catch (DataException e) {
                    transaction.fail(input, String.valueOf(e.getMessage()));
                }
            }
            transaction.commit();
        }
    }

    private void decide(FlowFile input, Transaction transaction) {
        String note = "waiting/" + input.id();
        boolean hasWaited = transaction.state().get(note).isPresent();
        transaction.state().remove(note);
        long count = earlier(input, !hasWaited) + 1L;
        String max = settings.maxRetries().evaluate(input);
        if (count > number(max).orElseThrow(() -> new DataException(notANumber(max)))) {
            transaction.route(exceeded(input), EXCEEDED);
        } else if (settings.penalize() && !hasWaited) {
            transaction.state().put(note, "");
            transaction.penalize(input);
        } else {
            transaction.route(
                    input.with(Map.of(settings.attribute(), Long.toString(count), owner, context.id())), "retry");
        }
    }

    private int earlier(FlowFile input, boolean warns) {
        String text = input.attributes().getOrDefault(settings.attribute(), "0");
        OptionalInt count = number(text);
        if (count.isEmpty() && settings.failOnText()) {
            throw new DataException(
                    "The attribute '" + settings.attribute() + "' is '" + text + "', which is no count.");
        }
        String counter = input.attributes().getOrDefault(owner, "");
        if (counter.isBlank() || counter.equals(context.id())) {
            return count.orElse(0);
        }
        String clash =
                "Another RetryFlowFile has counted in '" + settings.attribute() + "'. Give each its own 'attribute'.";
        if (settings.reuse() == Reuse.FAIL) {
            throw new DataException(clash);
        } else if (settings.reuse() == Reuse.WARN && warns) {
            context.log().warn(clash);
        }
        return 0;
    }

    private FlowFile exceeded(FlowFile input) {
        Map<String, String> attributes = new HashMap<>(input.attributes());
        settings.whenExceeded().forEach((name, expression) -> {
            String value = expression.evaluate(input);
            if (!value.isBlank()) {
                attributes.put(name, value);
            }
        });
        attributes.remove(settings.attribute());
        attributes.remove(owner);
        return input.withOnly(attributes);
    }

    private static OptionalInt number(String text) {
        try {
            return OptionalInt.of(Integer.parseInt(text.strip()));
        } catch (NumberFormatException e) {
            return OptionalInt.empty();
        }
    }

    private static String notANumber(String text) {
        return "'max-retries' needs a whole number, but is '" + text + "'.";
    }
}
