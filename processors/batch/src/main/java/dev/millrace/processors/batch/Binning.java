package dev.millrace.processors.batch;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.settings.Batching;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The settings by which a merge fills its bins. */
public interface Binning extends Checked, Batching {
    String STRATEGY = "`fill` gathers FlowFiles up to the limits. `defragment` waits for all `fragment.count` parts of "
            + "a `fragment.identifier`, orders them by `fragment.index`, and has no limits but `max-age` and `max-bins`.";
    String GROUP_BY = "The name of an attribute. Only FlowFiles with the same value of it share a bin.";
    String MIN_SIZE = "A bin that has reached both minimums is merged once no more input waits.";
    String MAX_SIZE = "The most content in a bin. A larger FlowFile goes alone.";
    String MAX_AGE = "A bin this old is merged as it is. If it lacks fragments, its FlowFiles fail.";
    String MAX_BINS = "With more bins than this, the oldest is treated as if it had reached `max-age`.";
    String KEEP = "The result has the attributes that all parts have in `common`, or all those on which no two parts "
            + "disagree.";
    String GUARANTEE = "A crash loses and repeats nothing: bins are on disk, keep their age, and are not counted by "
            + "back pressure. `--until-idle` merges what they hold, except for fragments that are still incomplete.";

    /** What belongs in one bin. */
    enum Strategy {
        FILL,
        DEFRAGMENT
    }

    /** Which attributes of the parts the result has. */
    enum Keep {
        COMMON,
        UNDISPUTED;

        Map<String, String> of(List<FlowFile> parts) {
            Map<String, String> kept = new HashMap<>(parts.get(0).attributes());
            if (this == UNDISPUTED) {
                parts.forEach(part -> kept.putAll(part.attributes()));
            }
            Set<String> lost = new HashSet<>();
            for (FlowFile part : parts) {
                (this == COMMON ? kept : part.attributes()).forEach((name, value) -> {
                    if (!Objects.equals(kept.get(name), part.attributes().get(name))) {
                        lost.add(name);
                    }
                });
            }
            kept.keySet().removeAll(lost);
            return kept;
        }
    }

    Strategy strategy();

    Optional<Expression> groupBy();

    /** The fewest FlowFiles or records. */
    long minCount();

    long maxCount();

    DataSize minSize();

    Optional<DataSize> maxSize();

    Optional<Duration> maxAge();

    int maxBins();

    Keep keepAttributes();

    @Override
    default Role batching() {
        return strategy() == Strategy.DEFRAGMENT ? Role.GATHERS : Role.NONE;
    }

    @Override
    default void check(Findings findings) {
        if (minCount() > maxCount()) {
            findings.error(
                    "min-count", "'min-count' is " + minCount() + ", above the 'max-count' of " + maxCount() + ".");
        }
        maxSize()
                .filter(most -> most.compareTo(minSize()) < 0)
                .ifPresent(most -> findings.error("min-size", "'min-size' is above the 'max-size' of " + most + "."));
    }
}
