package dev.millrace.cli;

import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Figures;
import dev.millrace.cli.console.Logging;
import dev.millrace.cli.demo.Traffic;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Runs three jobs on made-up data, and prints the address of their canvas.")
final class DemoCommand implements Callable<Integer> {
    private static final int BATCH_READINGS = 5_000;
    private static final int LIVE_READINGS = 100;
    private static final int REQUESTS = 1_000;
    private static final int BAD_REQUESTS = 3;
    private static final int ORDERS = 1_000;

    @Option(names = "--data", paramLabel = "DIR", description = "Where all of it goes. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of("millrace-demo");

    @Mixin
    final RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        // With no canvas to look at, there is nothing to stay up for.
        run.untilIdle |= run.noWeb;
        Path home = folder.toAbsolutePath().normalize();
        Path file = folder.resolve("demo.yaml");
        Path data = folder.resolve("data");
        FlowOptions flow = new FlowOptions();
        flow.parameters.put("demo", home.toString());
        Session session = new Session(file, data, flow, run);
        if (DataFolder.isInUse(data)) {
            throw new RefusedException(
                    "A demo is running in " + folder + " already. Stop it, or choose another --data.");
        }
        try (Traffic traffic = new Traffic(home)) {
            if (Files.notExists(file)) {
                try (InputStream example = DemoCommand.class.getResourceAsStream("demo.yaml")) {
                    Files.copy(Objects.requireNonNull(example), file);
                }
            }
            List<Path> before = outputs();
            long loaded = traffic.loaded();
            begin(traffic);

            int status = session.run();

            report(before, traffic.loaded() - loaded);
            Console.OUT.print("The flow is " + file + ". Edits to it are kept; delete " + folder + " to start afresh.");
            return status;
        } catch (SQLException e) {
            throw new RefusedException("Cannot use the demo's database in " + folder + ": " + e.getMessage(), e);
        }
    }

    /** A batch job gets no bad rows, as it would end by reporting a failure. */
    private void begin(Traffic traffic) throws IOException, SQLException {
        int readings = run.untilIdle ? BATCH_READINGS : LIVE_READINGS;
        traffic.drive(readings);
        traffic.browse(REQUESTS, run.untilIdle ? 0 : BAD_REQUESTS);
        traffic.order(ORDERS);
        Console.OUT.print("Made %s, %s and %s in %s."
                .formatted(
                        Figures.count((long) readings * Traffic.CARS, "vehicle reading"),
                        Figures.count(REQUESTS, "web request"),
                        Figures.count(ORDERS, "order"),
                        folder));
        if (!run.untilIdle) {
            Console.OUT.print("More come each second. " + BAD_REQUESTS
                    + " requests are bad: find them on the canvas, at logs-to-table/parse.");
            Console.OUT.print("From another terminal, try: millrace status --data " + folder.resolve("data"));
            traffic.keepGoing(Logging.of("demo"));
        }
    }

    private void report(List<Path> before, long loaded) throws IOException {
        for (Path written :
                outputs().stream().filter(each -> !before.contains(each)).toList()) {
            String size = Figures.size(Files.size(written));
            if (written.toString().endsWith(".log")) {
                try (Stream<String> rows = Files.lines(written)) {
                    size = Figures.count(rows.count(), "row") + ", " + size;
                }
            }
            Console.OUT.print("Wrote " + written + ": " + size + ".");
        }
        Console.OUT.print("Wrote " + Figures.count(loaded, "row") + " to the table requests of "
                + folder.resolve("shop.mv.db") + ".");
    }

    private List<Path> outputs() throws IOException {
        List<Path> outputs = new ArrayList<>();
        for (String name : List.of("collect", "lake")) {
            try (Stream<Path> files = Files.walk(Files.createDirectories(folder.resolve(name)))) {
                files.filter(Files::isRegularFile).sorted().forEach(outputs::add);
            }
        }
        return outputs;
    }
}
