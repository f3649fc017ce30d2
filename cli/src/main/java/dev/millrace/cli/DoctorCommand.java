package dev.millrace.cli;

import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.client.JsonOption;
import dev.millrace.cli.client.NodeOptions;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.DoctorReport;
import dev.millrace.cli.console.Logging;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.monitor.doctor.Bundle;
import dev.millrace.monitor.doctor.Connections;
import dev.millrace.monitor.doctor.Diagnosis;
import dev.millrace.monitor.doctor.Doctor;
import dev.millrace.monitor.doctor.Notes;
import dev.millrace.monitor.doctor.Trial;
import dev.millrace.server.watch.DoctorRoutes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "doctor", description = "Says what fills the disk, what holds data up, and what to do.")
@SuppressWarnings("NullAway.Init")
final class DoctorCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    @Mixin
    final NodeOptions node = new NodeOptions();

    @Mixin
    final JsonOption json = new JsonOption();

    @Option(
            names = "--bundle",
            arity = "0..1",
            paramLabel = "FILE",
            description = "Also writes a zip archive of diagnostics, with no secrets.")
    @Nullable
    String bundle;

    @Option(
            names = "--connect",
            paramLabel = "FLOW",
            description = "Tries every login, path, table and topic of a flow instead, and moves no data.")
    @Nullable
    Path flowFile;

    @Mixin
    final FlowOptions flow = new FlowOptions();

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (flowFile != null && (bundle != null || node.isRemote())) {
            throw usage("--connect tries a flow from this machine, so it takes neither --bundle nor --url.");
        }
        if (flowFile == null && flow.isGiven()) {
            throw usage("--param, --name and --extensions go with --connect.");
        }
        return flowFile == null ? examine() : connect(flowFile);
    }

    private int examine() throws IOException {
        Optional<ApiClient> api = node.find();
        if (api.isEmpty() && !DataFolder.exists(node.data())) {
            throw new RefusedException("No flow has run in " + node.data().toAbsolutePath()
                    + ". Name its folder with --data, or its address with --url.");
        }
        Diagnosis diagnosis = api.map(client -> client.as(client.get("doctor"), Diagnosis.class))
                .orElseGet(() -> Doctor.examine(node.data(), Instant.now()));
        String place = api.map(client -> "at " + client.base()).orElse("in " + node.data());
        json.print(diagnosis, () -> DoctorReport.print(place, diagnosis));
        if (bundle != null) {
            Path file = Path.of(
                    bundle.isEmpty() ? "millrace-diagnostics-" + STAMP.format(LocalDateTime.now()) + ".zip" : bundle);
            write(file, api.isPresent() ? download(api.get()) : gather(diagnosis));
            (json.isWanted() ? System.err : System.out).println(Console.printable("Wrote " + file + "."));
        }
        return Main.DONE;
    }

    private static byte[] download(ApiClient api) throws IOException {
        try (InputStream in = api.open("doctor/bundle")) {
            return in.readAllBytes();
        }
    }

    private byte[] gather(Diagnosis diagnosis) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Bundle archive = new Bundle(bytes)) {
            archive.add("doctor.json", DoctorRoutes.json(diagnosis));
            archive.add("notes.json", DoctorRoutes.json(Notes.read(node.data())));
            archive.addLog(Doctor.logsOf(node.data()));
            archive.addSystem();
        }
        return bytes.toByteArray();
    }

    /** Messages may quote data, so the file is its owner's alone. */
    private static void write(Path file, byte[] archive) throws IOException {
        try {
            Files.write(
                    Files.createFile(
                            file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))),
                    archive);
        } catch (FileAlreadyExistsException e) {
            throw new RefusedException(
                    file + " exists, and is left as it is. Give --bundle the name of a new file.", e);
        } catch (NoSuchFileException e) {
            throw new RefusedException("Cannot write " + file + ", as its folder does not exist.", e);
        }
    }

    private int connect(Path file) throws IOException, InterruptedException {
        LoadedFlow loaded = flow.loader(FlowLoader.Purpose.RUN).load(file);
        if (loaded.plan().isEmpty()) {
            loaded.problems().forEach(problem -> System.err.println(Console.printable(problem.toString())));
            return Main.FAILED;
        }
        Logging.silence();
        List<Trial> trials = Connections.tryAll(loaded.plan().get(), flow.extensions(), PATIENCE);
        json.print(trials, () -> DoctorReport.print(trials));
        return trials.stream().anyMatch(trial -> trial.verdict() == Trial.Verdict.FAILED) ? Main.FAILED : Main.DONE;
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
