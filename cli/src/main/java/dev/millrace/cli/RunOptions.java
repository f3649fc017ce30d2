package dev.millrace.cli;

import dev.millrace.cli.settings.NodeSettingsLoader;
import dev.millrace.flow.node.NodeSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that decide how a flow runs. */
final class RunOptions {
    private static final int MAX_PORT = 65_535;
    private static final String BROKERS = "cluster.brokers";

    @Option(names = "--until-idle", description = "Takes what is there now, delivers it, and exits.")
    boolean untilIdle;

    @Option(names = "--paused", description = "Leaves the sources stopped. What is queued is still delivered.")
    boolean paused;

    @Option(names = "--no-reload", description = "Keeps the flow that it started with, even if the file changes.")
    boolean noReload;

    @Option(
            names = "--port",
            paramLabel = "N",
            description =
                    "The port of the canvas and the API, or 0 for any. Default: " + Web.USUAL_PORT + " if it is free.")
    @Nullable
    Integer port;

    @Option(names = "--no-web", description = "Opens no port.")
    boolean noWeb;

    @Option(
            names = "--cluster",
            paramLabel = "BROKERS",
            description = "Joins the cluster that these Kafka brokers keep. The settings under 'cluster' say more.")
    @Nullable
    String brokers;

    @Option(
            names = "--set",
            paramLabel = "SETTING=VALUE",
            description = "Sets one of the node's settings. 'millrace settings --all' lists them.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--settings", paramLabel = "FILE", description = NodeSettingsLoader.FILES_HELP)
    List<Path> settingsFiles = new ArrayList<>();

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    /** Checks all these options together, and reads the settings of the node that has this data folder. */
    NodeSettings validate(Path data) throws IOException {
        if (port != null && noWeb) {
            throw usage("Give --port or --no-web, not both.");
        }
        if (port != null && (port < 0 || port > MAX_PORT)) {
            throw usage("--port must be from 0 to " + MAX_PORT + ", but is " + port + ".");
        }
        if (brokers != null) {
            settings.put(BROKERS, brokers);
        }
        NodeSettings loaded = NodeSettingsLoader.load(settingsFiles, data, settings);
        if (untilIdle && joinsCluster(loaded)) {
            throw usage("A batch job runs on one node. Give --until-idle or a cluster's brokers, not both.");
        }
        return loaded;
    }

    /** It binds no section, so a node that is alone loads nothing for the answer. */
    static boolean joinsCluster(NodeSettings settings) {
        return settings.given().containsKey(BROKERS);
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
