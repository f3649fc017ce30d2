package dev.millrace.cli;

import dev.millrace.cli.Queues.Side;
import dev.millrace.cli.client.JsonOption;
import dev.millrace.cli.client.NodeOptions;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Contents;
import dev.millrace.cli.console.Figures;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "queue", description = "Shows, retries and drops a flow's FlowFiles, whether it runs or not.")
final class QueueCommand {
    private static final String INPUT_HELP = "Means its waiting input, and not its failures.";

    @Command(name = "list", description = "Lists the queues that hold anything, with the causes of failures.")
    void list(@Mixin NodeOptions node, @Mixin JsonOption json) {
        with(node, queues -> {
            List<Queues.Listed> listed = queues.list();
            json.print(Map.of("queues", listed), () -> {
                listed.forEach(QueueCommand::print);
                if (listed.isEmpty()) {
                    Console.OUT.print("Nothing is queued.");
                }
            });
        });
    }

    @Command(name = "cat", description = "Writes the content of a processor's failed FlowFiles to standard output.")
    void cat(
            @Parameters(paramLabel = "PROCESSOR") String path,
            @Option(names = "--input", description = INPUT_HELP) boolean input,
            @Mixin NodeOptions node) {
        with(node, queues -> queues.read(path, input ? Side.INPUT : Side.FAILURE, Contents::write));
    }

    @Command(name = "retry", description = "Queues a processor's failed FlowFiles again.")
    void retry(
            @Parameters(paramLabel = "PROCESSOR") String path,
            @Option(names = "--to", paramLabel = "PROCESSOR", description = "Queues them for another processor.")
                    @Nullable
                    String target,
            @Mixin NodeOptions node,
            @Mixin JsonOption json) {
        String to = Objects.requireNonNullElse(target, path);
        with(node, queues -> {
            long count = queues.retry(path, to);
            json.print(
                    Map.of("count", count),
                    () -> Console.OUT.print("Queued " + Figures.count(count, "FlowFile") + " for '" + to + "'."));
        });
    }

    @Command(name = "drop", description = "Deletes a processor's failed FlowFiles.")
    void drop(
            @Parameters(paramLabel = "PROCESSOR") String path,
            @Option(names = "--input", description = INPUT_HELP) boolean input,
            @Mixin NodeOptions node,
            @Mixin JsonOption json) {
        with(node, queues -> {
            long count = queues.drop(path, input ? Side.INPUT : Side.FAILURE);
            json.print(
                    Map.of("count", count),
                    () -> Console.OUT.print("Dropped " + Figures.count(count, "FlowFile") + "."));
        });
    }

    private static void with(NodeOptions node, Consumer<Queues> action) {
        node.find()
                .ifPresentOrElse(
                        api -> action.accept(new ServedQueues(api)),
                        () -> DataOption.withStoredIn(
                                node.data(), stored -> action.accept(new StoredQueues(stored, node.data()))));
    }

    private static void print(Queues.Listed queue) {
        Console.OUT.print("%s: %s (%s) %s%s"
                .formatted(
                        queue.path(),
                        Figures.count(queue.count(), "FlowFile"),
                        Figures.size(queue.bytes()),
                        queue.state().name().toLowerCase(Locale.ROOT),
                        queue.from() == null ? "" : ", from " + queue.from()));
        queue.causes().forEach((cause, count) -> Console.OUT.print("  " + count + " x " + cause));
    }
}
