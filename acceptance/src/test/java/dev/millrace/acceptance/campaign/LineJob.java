package dev.millrace.acceptance.campaign;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Lines from files, through a chain of steps, into files. */
final class LineJob implements Job {
    /**
     * A step's YAML, the relationship that goes on, and what it does to the lines.
     *
     * @param settings {@code EDITION} in it stands for the edition's number
     */
    private record Step(String settings, String relationship, UnaryOperator<Stream<String>> model) {}

    private static final Step STAMP = new Step("type: UpdateAttribute, set: {edition: EDITION}", "success", s -> s);
    private static final Step FILTER = new Step(
            "type: MatchLines, pattern: '^\\d*[0-7] '", "matched", lines -> lines.filter(LineJob::endsBelowEight));
    private static final Step APPEND_TEXT =
            new Step("type: AppendToLines, text: ' +'", "success", lines -> lines.map(line -> line + " +"));
    private static final Step SPLIT =
            new Step("type: SplitText, lines: 20EDITION, trim-newlines: false", "splits", lines -> lines);
    private static final Step REWRITE = new Step(
            "type: ReplaceText, search: '\\[(\\w+)\\]', replacement: '<$1>'",
            "success",
            lines -> lines.map(line -> line.replace('[', '<').replace(']', '>')));
    private static final Step TO_CSV = new Step(
            "type: ReplaceText, search: '^(\\d+) \\[(\\w+)\\] (.*)$', replacement: '$1,$2,$3'",
            "success",
            lines -> lines.map(line -> line.replace(" [", ",").replace("] ", ",")));
    private static final Step QUERY = new Step(
            "type: QueryRecord, reader: {type: CSVReader, header: false, schema: 'id long, level string, msg string'},"
                    + " writer: {type: CSVWriter, header: false}, keep-empty: false,"
                    + " queries: {kept: \"SELECT * FROM FLOWFILE WHERE level <> 'DEBUG'\"}",
            "kept",
            lines -> lines.filter(line -> !line.contains("DEBUG")));
    private static final int FEEDS_BETWEEN_ROTATIONS = 20;

    private final Path inbox;
    private final boolean isLive;
    private final List<Step> steps;
    private final List<String> sinks;
    private int feeds;

    private LineJob(Path inbox, boolean isLive, List<Step> steps, List<String> sinks) throws IOException {
        this.inbox = Files.createDirectories(inbox);
        this.isLive = isLive;
        this.steps = steps;
        this.sinks = sinks;
    }

    /** A spool folder to rolled files. */
    static Job spool(Path inbox) throws IOException {
        return new LineJob(inbox, false, List.of(STAMP, FILTER, APPEND_TEXT), List.of("rolled"));
    }

    /** A log that rotates, rewritten as CSV and filtered by SQL. */
    static Job nas(Path inbox) throws IOException {
        return new LineJob(inbox, true, List.of(SPLIT, TO_CSV, QUERY), List.of("whole"));
    }

    static Job random(Path inbox, Random random) throws IOException {
        List<Step> choice = List.of(STAMP, FILTER, APPEND_TEXT, SPLIT, REWRITE);
        List<Step> steps = new ArrayList<>();
        random.ints(random.nextInt(6), 0, choice.size()).forEach(index -> steps.add(choice.get(index)));
        List<List<String>> sinks = List.of(List.of("rolled"), List.of("whole"), List.of("rolled", "whole"));
        return new LineJob(inbox, random.nextBoolean(), steps, sinks.get(random.nextInt(sinks.size())));
    }

    @Override
    public String processors(int edition) {
        StringBuilder yaml = new StringBuilder(
                isLive
                        ? "read: {type: CollectFiles, directory: '%s', pattern: 'app.log*'}\n".formatted(inbox)
                        : "read: {type: SpoolFiles, directory: '%s', when-done: delete}\n".formatted(inbox));
        String from = "read";
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            yaml.append("step%d: {from: %s, %s}\n"
                    .formatted(index, from, step.settings().replace("EDITION", "" + edition % 10)));
            from = "step" + index + "." + step.relationship();
        }
        if (sinks.contains("rolled")) {
            yaml.append("rolled: {type: RollFiles, from: %s, directory: '#{out}/rolled', roll-size: %d KB}\n"
                    .formatted(from, 200 + edition));
        }
        if (sinks.contains("whole")) {
            yaml.append("name: {type: UpdateAttribute, from: %s, set: {filename: '%d-${UUID()}'}}\n"
                            .formatted(from, edition))
                    .append("whole: {type: PutFile, from: name, directory: '#{out}/whole'}\n");
        }
        return yaml.toString();
    }

    @Override
    public void feed(long from, long to) throws IOException {
        List<String> lines = LongStream.range(from, to).mapToObj(LineJob::line).toList();
        if (!isLive) {
            Files.move(Files.write(inbox.resolve(".draft"), lines), inbox.resolve(from + ".txt"));
            return;
        }
        Path log = Files.write(inbox.resolve("app.log"), lines, CREATE, APPEND);
        if (++feeds % FEEDS_BETWEEN_ROTATIONS == 0) {
            Files.move(log, inbox.resolve("app.log." + feeds));
        }
    }

    @Override
    public Stream<String> expected(long number) {
        Stream<String> lines = Stream.of(line(number));
        for (Step step : steps) {
            lines = step.model().apply(lines);
        }
        return lines;
    }

    @Override
    public List<String> destinations() {
        return sinks;
    }

    @Override
    public List<String> rowsOf(Path file) throws IOException {
        return Files.readAllLines(file);
    }

    private static String line(long number) {
        return number + (number % 3 == 0 ? " [DEBUG]" : " [INFO]") + " request-"
                + Long.toHexString(number * 2654435761L);
    }

    private static boolean endsBelowEight(String line) {
        return line.charAt(line.indexOf(' ') - 1) < '8';
    }
}
