package dev.millrace.monitor.doctor;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.node.PrivateFile;
import dev.millrace.monitor.alerts.Alert;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a running node leaves in its data folder: for a doctor that cannot ask it, and for its own next start. No data
 * depends on them.
 *
 * @param time when they last changed
 * @param logs the folder of the log files
 * @param findings those about the flow, which the folder alone cannot show
 * @param alerts those that are up
 */
public record Notes(Instant time, Path logs, StorageSettings storage, List<Finding> findings, List<Alert> alerts) {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModules(new Jdk8Module(), new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    public static Path fileIn(Path data) {
        return data.resolve("monitor").resolve("notes.json");
    }

    /** Nothing if there are none, or none that this release can read. */
    public static Optional<Notes> read(Path data) {
        try {
            return Optional.ofNullable(JSON.readValue(fileIn(data).toFile(), Notes.class));
        } catch (IOException absentOrUnreadable) {
            return Optional.empty();
        }
    }

    public void write(Path data) throws IOException {
        PrivateFile.write(fileIn(data), JSON.writeValueAsString(this));
    }

    public Notes at(Instant other) {
        return new Notes(other, logs, storage, findings, alerts);
    }
}
