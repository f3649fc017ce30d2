package dev.millrace.cli.cluster;

import dev.millrace.cluster.data.DataPlane;
import dev.millrace.engine.Engine;
import dev.millrace.server.shared.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The engine's part in its cluster, as the server knows it. */
record KafkaWorkload(Engine engine, DataPlane plane) implements Workload {
    @Override
    public List<String> drain(Duration patience) {
        return engine.drain(patience);
    }

    @Override
    public void undrain() {
        engine.undrain();
    }

    @Override
    public boolean isDraining() {
        return engine.isDraining();
    }

    @Override
    public Map<String, String> owners() {
        return plane.owners();
    }

    @Override
    public Map<String, Integer> heldByAbsent() {
        return plane.heldByAbsent();
    }

    @Override
    public int declareLost(String nodeId) {
        return plane.declareLost(nodeId);
    }
}
