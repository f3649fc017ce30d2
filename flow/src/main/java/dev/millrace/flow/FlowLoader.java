package dev.millrace.flow;

import dev.millrace.flow.model.FlowFormat;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.flow.yaml.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Reads a flow of any format, checks it, and plans it. It opens no connection and writes nothing. */
public final class FlowLoader {
    private static final int SNIFFED_BYTES = 4096;

    private final Catalog catalog;
    private final Options options;

    /** Why a flow is loaded. A secret or variable that this machine lacks stops a run, but not a check. */
    public enum Purpose {
        CHECK,
        RUN;

        Problem.Severity lacking() {
            return this == RUN ? Problem.Severity.ERROR : Problem.Severity.WARNING;
        }
    }

    /**
     * The surroundings of a flow.
     *
     * @param parameters values that win over the file's; a key such as {@code billing/app} is for a group
     * @param agent which agent to take from a file that holds several
     */
    public record Options(
            Map<String, String> parameters,
            Map<String, String> environment,
            Optional<String> agent,
            ClassLoader extensions,
            Purpose purpose) {
        /** No parameters, environment or extensions. */
        public static Options of(Purpose purpose) {
            return new Options(Map.of(), Map.of(), Optional.empty(), FlowLoader.class.getClassLoader(), purpose);
        }
    }

    public FlowLoader(Catalog catalog, Options options) {
        this.catalog = catalog;
        this.options = options;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Options options() {
        return options;
    }

    /** Whether no other {@link FlowFormat} claims a file. */
    public boolean isYaml(Path file) throws IOException {
        return formatOf(file).isEmpty();
    }

    /** The same loader for a machine on which no environment variable is set. */
    public FlowLoader withoutEnvironment() {
        return new FlowLoader(
                catalog,
                new Options(options.parameters(), Map.of(), options.agent(), options.extensions(), options.purpose()));
    }

    /** Loads a file with the {@link FlowFormat} that claims it, or else as YAML. */
    public LoadedFlow load(Path file) {
        Problems problems = new Problems();
        return plan(read(file, problems), problems);
    }

    public LoadedFlow loadYaml(String fileName, String text) {
        Problems problems = new Problems();
        return plan(readYaml(fileName, text, problems), problems);
    }

    public LoadedFlow plan(Node.Fields flow) {
        return plan(Optional.of(flow), new Problems());
    }

    /** Reads a file into the model without checking its meaning. It gives nothing if the file cannot be read at all. */
    public Optional<Node.Fields> read(Path file, Problems problems) {
        Location start = new Location(file.toString(), 1, 1);
        try {
            Optional<FlowFormat> format = formatOf(file);
            if (format.isEmpty()) {
                return YamlFile.read(file, problems).flatMap(text -> readYaml(file.toString(), text, problems));
            }
            var request = new FlowFormat.Request(
                    file,
                    options.agent(),
                    options.environment(),
                    options.extensions(),
                    options.purpose().lacking());
            return Optional.of(format.get().read(request, problems));
        } catch (NoSuchFileException e) {
            problems.error(start, "There is no such file.");
        } catch (AccessDeniedException e) {
            problems.error(start, "This user may not read the file.");
        } catch (IOException e) {
            problems.error(
                    start,
                    Files.isDirectory(file)
                            ? "This is a folder. Name the flow's file."
                            : "Cannot read the file: " + e.getMessage());
        }
        return Optional.empty();
    }

    private Optional<FlowFormat> formatOf(Path file) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(SNIFFED_BYTES);
        }
        return ServiceLoader.load(FlowFormat.class, options.extensions()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(format -> format.claims(String.valueOf(file.getFileName()), start))
                .findFirst();
    }

    private static Optional<Node.Fields> readYaml(String fileName, String text, Problems problems) {
        Optional<Node> root = YamlReader.read(fileName, text, problems);
        if (root.isPresent() && !(root.get() instanceof Node.Fields)) {
            problems.error(root.get().location(), "This is not a flow, which is a YAML mapping with 'processors:'.");
            return Optional.empty();
        }
        return root.map(Node.Fields.class::cast);
    }

    /** Plans what {@link #read} gave, and adds to the problems that it found. */
    public LoadedFlow plan(Optional<Node.Fields> flow, Problems problems) {
        Optional<Plan> plan = flow.map(root -> new Planner(catalog, options, problems).plan(root));
        return new LoadedFlow(problems.sorted(), problems.hasErrors() ? Optional.empty() : plan);
    }
}
