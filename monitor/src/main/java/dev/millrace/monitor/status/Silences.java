package dev.millrace.monitor.status;

import dev.millrace.flow.plan.ProcessorPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** For how long each source has brought nothing. The time until its schedule next fires is no silence. */
final class Silences {
    private final Map<String, Due> due = new HashMap<>();

    private record Due(ProcessorPlan plan, Optional<Instant> time) {}

    /**
     * Nothing for a source that is disabled or will never fire.
     *
     * @param excused whether it has just brought data, or cannot because its output is full
     */
    @Nullable
    Long seconds(ProcessorPlan source, boolean excused, Instant now) {
        if (source.disabled()) {
            due.remove(source.path());
            return null;
        }
        Due known = due.get(source.path());
        if (known == null || excused || !known.plan().schedule().equals(source.schedule())) {
            known = new Due(source, source.schedule().flatMap(schedule -> schedule.next(Optional.of(now), now)));
            due.put(source.path(), known);
        }
        return known.time()
                .map(time -> Math.max(0, Duration.between(time, now).toSeconds()))
                .orElse(null);
    }

    void keepOnly(Set<String> paths) {
        due.keySet().retainAll(paths);
    }
}
