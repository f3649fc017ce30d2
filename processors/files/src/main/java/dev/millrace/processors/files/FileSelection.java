package dev.millrace.processors.files;

import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.Log;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.FirstPosition;
import dev.millrace.processors.files.folder.FilePattern;
import dev.millrace.processors.files.folder.FileStamp;
import dev.millrace.processors.files.folder.Folder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The settings by which {@link ListFile} and {@link GetFile} choose files. */
interface FileSelection extends Checked {
    String FOLDER_PATTERN =
            "A regular expression for the whole path, inside `directory`, of the subfolders whose files count.";
    String HIDDEN = "Whether to include files and folders whose names start with a dot.";
    String MIN_AGE = "A file that was modified more recently waits.";
    String MAX_AGE = "A file that was modified longer ago is passed over.";
    String MIN_SIZE = "A smaller file is passed over.";
    String MAX_SIZE = "A larger file is passed over.";

    Path directory();

    FilePattern pattern();

    Optional<Pattern> folderPattern();

    boolean subfolders();

    boolean hidden();

    Duration minAge();

    Optional<Duration> maxAge();

    DataSize minSize();

    Optional<DataSize> maxSize();

    FirstPosition start();

    @Override
    default void check(Findings findings) {
        Folder.check(directory(), findings);
        start().refuseLines("start", findings);
        if (maxAge().filter(most -> most.compareTo(minAge()) < 0).isPresent()) {
            findings.error("max-age", "'max-age' is less than 'min-age', so no file can match. Change one of them.");
        }
        if (maxSize().filter(most -> most.compareTo(minSize()) < 0).isPresent()) {
            findings.error("max-size", "'max-size' is less than 'min-size', so no file can match. Change one of them.");
        }
    }

    default Folder folder(Set<Folder.Reach> further, Log log) {
        Set<Folder.Reach> reach = EnumSet.noneOf(Folder.Reach.class);
        reach.addAll(further);
        if (hidden()) {
            reach.add(Folder.Reach.HIDDEN);
        }
        return new Folder(
                directory(), subfolders() ? Integer.MAX_VALUE : pattern().depth(), reach, log);
    }

    default boolean matches(Path relative) {
        Path folder = relative.getParent();
        return pattern().matches(relative)
                && (folder == null
                        || folderPattern()
                                .map(wanted -> new GuardedMatcher(wanted)
                                        .reset(folder.toString())
                                        .matches())
                                .orElse(true));
    }

    default boolean accepts(FileStamp stamp) {
        Duration age = Duration.between(stamp.modified(), Instant.now());
        return (minAge().isZero() || age.compareTo(minAge()) >= 0)
                && maxAge().filter(most -> age.compareTo(most) > 0).isEmpty()
                && acceptsSize(stamp);
    }

    default boolean acceptsSize(FileStamp stamp) {
        return stamp.size() >= minSize().bytes()
                && maxSize().filter(most -> stamp.size() > most.bytes()).isEmpty();
    }
}
