package dev.millrace.compat.nifi;

import dev.millrace.compat.nifi.read.MalformedException;
import dev.millrace.compat.nifi.read.NifiFile;
import dev.millrace.compat.nifi.state.Cutover;
import dev.millrace.compat.nifi.state.NifiState;
import dev.millrace.compat.nifi.translate.Result;
import dev.millrace.compat.nifi.translate.Translator;
import dev.millrace.compat.nifi.translate.Translator.Option;
import dev.millrace.compat.nifi.types.Types;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.tidy.Tidy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A NiFi flow as a person would have written it, and the report that goes with it.
 *
 * @param flow nothing, if the file is no flow at all
 * @param problems all that the report lists
 */
public record NifiImport(Optional<Node.Fields> flow, List<Problem> problems, List<String> report) {
    private static final int SNIFFED_BYTES = 4096;

    /**
     * What the user asks for.
     *
     * @param parameters values to write into the flow
     * @param collectFiles whether the offer of CollectFiles is accepted
     */
    public record Request(Map<String, String> parameters, boolean collectFiles, Optional<NifiState> state) {
        public static final Request PLAIN = new Request(Map.of(), false, Optional.empty());
    }

    public static boolean claims(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return NifiFile.looksLikeOne(in.readNBytes(SNIFFED_BYTES));
        }
    }

    public static NifiImport of(Path file, FlowLoader loader, Request request) throws IOException {
        try {
            return of(NifiFile.read(file), loader, request);
        } catch (MalformedException e) {
            return new NifiImport(
                    Optional.empty(), List.of(e.problem()), List.of(e.problem().toString()));
        }
    }

    private static NifiImport of(NifiFile file, FlowLoader loader, Request request) throws IOException {
        Set<Option> options = request.collectFiles() ? EnumSet.of(Option.COLLECT_FILES) : EnumSet.noneOf(Option.class);
        Result result = Translator.translate(file, Types.all(), options);
        options.add(Option.NUMBER_BY_POSITION);
        Result renumbered = Translator.translate(file, Types.all(), options);
        boolean renumber = written(Tidy.flow(renumbered.flow(), loader.catalog()))
                < written(Tidy.flow(result.flow(), loader.catalog()));
        result = renumber ? renumbered : result;

        ImportReport report = new ImportReport(result, request.collectFiles());
        if (renumber) {
            report.renumbered();
        }
        Node.Fields flow = result.flow();
        if (request.state().isPresent()) {
            Cutover cutover = new Cutover(result, request.state().get());
            report.add(cutover);
            flow = cutover.flow();
        }
        report.add(loader.plan(flow).problems());
        Node.Fields tidy = Tidy.flow(Tidy.withParameters(flow, request.parameters()), loader.catalog());
        return new NifiImport(Optional.of(tidy), report.problems(), report.lines(tidy));
    }

    public boolean hasErrors() {
        return problems.stream().anyMatch(problem -> problem.severity() == Problem.Severity.ERROR);
    }

    /** How many processors are written out, with those of a template counted once. */
    private static int written(Node.Fields group) {
        int count = Tidy.section(group, "processors").size();
        for (String section : List.of("groups", "templates")) {
            for (Node.Field inner : Tidy.section(group, section)) {
                count += written((Node.Fields) inner.value());
            }
        }
        return count;
    }
}
