package dev.millrace.server;

import dev.millrace.api.Log;
import dev.millrace.engine.Engine;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.monitor.Monitor;
import dev.millrace.server.flow.FlowKeeper;
import java.nio.file.Path;
import java.time.Clock;

/**
 * The running node, as the routes see it.
 *
 * @param engine the same object across reloads
 * @param flow the flow's file, its loader and its revisions
 * @param data the data folder
 * @param stopNode begins a clean stop of the process, and returns at once
 */
public record Backend(
        Engine engine,
        Monitor monitor,
        FlowKeeper flow,
        NodeSettings settings,
        Path data,
        Clock clock,
        Log log,
        Runnable stopNode) {}
