package dev.millrace.cli.cluster;

import dev.millrace.api.Log;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.ClusterSettings;
import dev.millrace.cluster.data.DataPlane;
import dev.millrace.engine.run.Environment;
import dev.millrace.flow.node.NodeSettings;
import java.io.IOException;
import java.nio.file.Path;

/** The parts of a node that is in a cluster, put together. A node that is alone never loads this class. */
public final class Clustering implements AutoCloseable {
    private final ClusterLink link;
    private final DataPlane dataPlane;

    private Clustering(ClusterLink link) {
        this.link = link;
        this.dataPlane = new DataPlane(link);
    }

    /** The data folder must be locked already. */
    public static Clustering join(NodeSettings settings, Path data, Log log) throws IOException {
        ClusterLink link = ClusterLink.open(settings.get(ClusterSettings.class), data, log);
        log.info("This is the node " + link.node().name() + " of the cluster '"
                + link.settings().name() + "'.");
        return new Clustering(link);
    }

    /** What the engine gets, given what it would get alone. */
    public Environment environment(Environment alone) {
        return alone.withCluster(dataPlane);
    }

    /** Call it after the engine has stopped. */
    @Override
    public void close() {
        link.close();
    }
}
