package dev.millrace.flow.cases;

import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Doc;
import java.nio.file.Path;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One test of a flow: input at one processor, and what is expected at others. */
public record Case(
        @Doc("The processor that gets the input. For one that acts outside, the input stands for its output.")
        String at,

        @Doc("The FlowFiles, in order.") List<Given> input,

        @Doc("What leaves each `PROCESSOR.RELATIONSHIP`, or reaches a processor that acts outside.")
        Map<String, Expectation> expect,

        @Doc("The time of `now()`.") Optional<Moment> now,

        @Doc("Processors that run although they may act outside, such as scripts.")
        List<String> run)
        implements Checked {
    @Override
    public void check(Findings findings) {
        if (input.isEmpty()) {
            findings.error("input", "A test needs 'input'. Write, for example, 'input: {lines: [one, two]}'.");
        }
        if (expect.isEmpty()) {
            findings.error("expect", "A test needs 'expect'. Write, for example, 'expect: {save: {count: 1}}'.");
        }
    }

    /** One FlowFile. With none of its first three keys, it is empty. */
    public record Given(
            @Doc("The content.") Optional<String> text,
            @Doc("The content, as lines.") Optional<List<String>> lines,
            @Doc("A file that holds the content.") Optional<Path> file,
            @Doc("The attributes.") Map<String, String> attributes)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (Stream.of(text, lines, file).filter(Optional::isPresent).count() > 1) {
                findings.error("text", "An input has one of 'text', 'lines' and 'file'. Remove the others.");
            }
        }

        /** The content, unless it is in a file. */
        public String content() {
            return text.orElseGet(() ->
                    lines.orElse(List.of()).stream().map(line -> line + "\n").collect(Collectors.joining()));
        }
    }

    /** A clock that stands still. Its zone is the offset that was written, so a test is the same on every machine. */
    public record Moment(Clock clock) {
        public static Moment parse(String text) {
            try {
                OffsetDateTime time = OffsetDateTime.parse(
                        text.strip().replaceFirst(" ", "T").replaceFirst(" ?([+-]\\d\\d):?(\\d\\d)$", "$1:$2"));
                return new Moment(Clock.fixed(time.toInstant(), time.getOffset()));
            } catch (DateTimeParseException e) {
                throw new IllegalArgumentException(
                        "needs a time with its offset, such as '2024-05-01T09:00:00+09:00', but is '" + text + "'.", e);
            }
        }
    }
}
