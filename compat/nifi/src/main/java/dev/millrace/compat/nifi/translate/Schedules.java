package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.settings.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates when a processor runs, and how it tries again. */
final class Schedules {
    private static final List<String> DAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    private static final Pattern NUMBERED_DAYS = Pattern.compile("(?:\\*(?=/)|([0-7])(?:-([0-7]))?)(?:/([1-7]))?");
    private static final Pattern DAY_OF_A_WEEK = Pattern.compile("([0-7])(L|#\\d)");

    /** A period of centuries is how NiFi's users ask for a single run. It does not fit a duration here. */
    private static final String NEVER_AGAIN =
            "[1-9]\\d{5,} *(d|days?|w|wks?|weeks?)|[1-9]\\d{10,} *(h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)";

    private Schedules() {}

    static void addSchedule(Component processor, Mapping.Role role, boolean hasInput, Nodes.Builder body) {
        Element element = processor.element;
        Location place = element.placeOf("schedulingPeriod");
        References.Result period =
                processor.references(place, References.Reading.TEXT).rewrite(element.text("schedulingPeriod", "0 sec"));
        boolean cron = element.text("schedulingStrategy", "").equals("CRON_DRIVEN");
        Optional<Duration> length = duration(period.filled());
        Property least = processor.pollingInterval;
        if (cron) {
            String quartz = isNifi2(element) ? withQuartzDays(period.filled()) : period.filled();
            body.put("cron", new Node.Text(quartz.equals(period.filled()) ? period.text() : quartz, place));
            body.put("missed", "skip", place);
        } else if (least != null && least.isSet() && isShorter(length, duration(least.decide()))) {
            body.put("every", least.expression());
        } else if (period.text().matches(NEVER_AGAIN)) {
            body.put("every", "36500d", place);
        } else if (!isZero(period.text())
                || (!hasInput && role != Mapping.Role.POLLS && role != Mapping.Role.TAKES_INPUT)) {
            body.put("every", new Node.Text(period.text(), place));
        }
        if (hasInput && (cron || !isZero(period.filled()))) {
            processor.warning(
                    place, "at each firing it takes all the input that waits, where NiFi takes one FlowFile or batch.");
        }
        if (!processor.keepsTasks
                && !element.text("concurrentlySchedulableTaskCount", "1").equals("1")) {
            processor.supersede("Concurrent Tasks");
        }
        if (!element.text("runDurationMillis", "0").equals("0")) {
            processor.supersede("Run Duration");
        }
        // Older flows say so in the scheduling strategy.
        boolean primary = element.text("executionNode", "").equals("PRIMARY")
                || element.text("schedulingStrategy", "").equals("PRIMARY_NODE_ONLY");
        if (primary && hasInput) {
            processor.note(
                    element.placeOf("executionNode"),
                    "it has input, so 'Primary node' is left out, and it runs wherever its input is. To gather that on"
                            + " one node of a cluster, give its connection 'balance: single-node'.");
        } else if (primary) {
            body.put("run-on", "one-node", element.placeOf("executionNode"));
        }
    }

    /**
     * NiFi penalises what fails, which slows a loop that feeds it back. Here one more try, after that wait, does so.
     *
     * @param retried the relationships that NiFi tries again
     * @param looping the failures that lead back to this processor
     */
    static void addRetry(Component processor, List<String> retried, List<String> looping, Nodes.Builder body) {
        Element element = processor.element;
        copy(processor, "penaltyDuration", body, "penalty");
        List<String> on =
                Stream.concat(retried.stream(), looping.stream()).distinct().toList();
        if (on.isEmpty()) {
            return;
        }
        Location place = element.placeOf("retriedRelationships");
        Nodes.Builder retry = Nodes.fields(place)
                .put("times", retried.isEmpty() ? "1" : element.text("retryCount", "10"))
                .put("on", Nodes.literals(on, place))
                .put("back-off", "30s");
        boolean yields = element.text("backoffMechanism", "").equals("YIELD_PROCESSOR");
        copy(processor, yields ? "yieldDuration" : "penaltyDuration", retry, "back-off");
        copy(processor, "maxBackoffPeriod", retry, "max-back-off");
        body.put("retry", retry.build());
    }

    static boolean isZero(String text) {
        return duration(text).filter(Duration::isZero).isPresent();
    }

    private static void copy(Component processor, String key, Nodes.Builder target, String setting) {
        Location place = processor.element.placeOf(key);
        processor
                .element
                .text(key)
                .ifPresent(value -> target.put(
                        setting,
                        new Node.Text(
                                processor
                                        .references(place, References.Reading.TEXT)
                                        .rewrite(value)
                                        .text(),
                                place)));
    }

    private static boolean isShorter(Optional<Duration> one, Optional<Duration> other) {
        return one.isPresent() && (other.isEmpty() || one.get().compareTo(other.get()) < 0);
    }

    /** A faulty duration is passed on, and reported where the setting is read. */
    private static Optional<Duration> duration(String text) {
        try {
            return Optional.of(Durations.parse(text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static boolean isNifi2(Element processor) {
        return processor.object("bundle").text("version", "").startsWith("2.");
    }

    /** NiFi 2 numbers the days from Monday as 1, with 0 or 7 for Sunday. NiFi 1 and Millrace have Sunday as 1. */
    private static String withQuartzDays(String cron) {
        String[] fields = cron.strip().split("\\s+");
        if (fields.length != 6) {
            return cron;
        }
        fields[5] = Stream.of(fields[5].split(",")).map(Schedules::quartzDays).collect(Collectors.joining(","));
        return String.join(" ", fields);
    }

    private static String quartzDays(String part) {
        Matcher single = DAY_OF_A_WEEK.matcher(part);
        if (single.matches()) {
            return (Integer.parseInt(single.group(1)) % 7 + 1) + single.group(2);
        }
        Matcher days = NUMBERED_DAYS.matcher(part);
        if (!days.matches()) {
            return part;
        }
        int first = days.group(1) == null ? 1 : Integer.parseInt(days.group(1));
        int step = days.group(3) == null ? 1 : Integer.parseInt(days.group(3));
        int openEnd = days.group(3) == null ? first : 7;
        int last = days.group(2) == null ? openEnd : Integer.parseInt(days.group(2));
        return IntStream.iterate(last < first ? first % 7 : first, day -> day <= last, day -> day + step)
                .mapToObj(day -> DAYS.get(day % 7))
                .distinct()
                .collect(Collectors.joining(","));
    }
}
