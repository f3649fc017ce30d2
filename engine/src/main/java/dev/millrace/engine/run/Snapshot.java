package dev.millrace.engine.run;

import dev.millrace.api.Reading;
import java.util.List;
import java.util.Map;

/**
 * All of a running flow's figures. They are read one after another while it runs, so they need not add up exactly.
 *
 * @param readings by the path of the processor or service
 * @param storageFailing whether the repository has ended, and no other has been opened yet
 */
public record Snapshot(
        List<ProcessorStatus> processors,
        List<ConnectionStatus> connections,
        Map<String, List<Reading>> readings,
        boolean storageFailing) {}
