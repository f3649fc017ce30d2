package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Table;
import dev.millrace.monitor.status.Wording;
import dev.millrace.server.fleet.NodeRoutes.NodeFigures;
import dev.millrace.server.fleet.NodeRoutes.NodeList;
import dev.millrace.server.fleet.NodeRoutes.NodeView;
import java.util.Optional;
import picocli.CommandLine.Command;

/** {@code millrace nodes}. */
@Command(name = "nodes", description = "Lists the nodes of a cluster, with what each is doing.")
public final class NodesCommand extends NodeCommand implements Runnable {
    @Override
    public void run() {
        ApiClient api = node.connect();
        JsonNode answer = api.get("nodes");
        json.print(answer, () -> print(api.as(answer, NodeList.class)));
    }

    private static void print(NodeList list) {
        Table table = new Table("node", "state", ">revision", ">sources", ">queued", ">size", ">CPU", "address", "id");
        for (NodeView each : list.nodes()) {
            Optional<NodeFigures> figures = Optional.ofNullable(each.figures());
            table.add(
                    each.name(),
                    Wording.name(each.state()),
                    each.revision(),
                    each.sources().size(),
                    figures.map(known -> known.queued().count()).orElse(null),
                    figures.map(known -> Wording.size(known.queued().bytes())).orElse(null),
                    figures.map(known -> Wording.percent(known.cpu())).orElse(null),
                    each.address(),
                    each.id());
        }
        table.print("This node is in no cluster.");
        if (list.outage() != null) {
            Console.OUT.print("The node that was asked does not reach Kafka. " + list.outage());
        }
        list.nodes().stream()
                .filter(each -> each.refusal() != null)
                .forEach(each -> Console.OUT.print(each.name() + " cannot run the latest flow. " + each.refusal()));
    }
}
