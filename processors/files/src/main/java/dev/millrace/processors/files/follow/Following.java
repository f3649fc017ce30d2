package dev.millrace.processors.files.follow;

import dev.millrace.api.settings.FirstPosition;
import dev.millrace.processors.files.folder.AlreadyRead;
import dev.millrace.processors.files.text.Events;
import dev.millrace.processors.files.text.Origin;
import dev.millrace.processors.files.text.TextFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * What to follow and how to read it.
 *
 * @param eventWait how long a file must be quiet for its last event to count as whole
 * @param finishedAfter the same for a last line with no ending
 */
public record Following(
        Scope scope,
        FirstPosition start,
        Optional<Path> flumePositionFile,
        Optional<AlreadyRead> alreadyRead,
        Optional<Duration> maxAge,
        TextFormat format,
        Events events,
        Duration eventWait,
        Duration finishedAfter,
        Function<Path, Origin> origins) {}
