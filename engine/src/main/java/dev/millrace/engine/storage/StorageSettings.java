package dev.millrace.engine.storage;

import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Min;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The {@code storage} section of a node's settings. {@link DataFolder#configure} applies all of it while running. */
public record StorageSettings(
        @Doc("Keeps content that no FlowFile needs any more, so that provenance can show and replay it.") @Default("{}")
        Archive archive,

        @Doc("Frees segments that a few waiting FlowFiles would otherwise keep on disk.") @Default("{}")
        Compaction compaction,

        @Doc("How much history is kept, and what it can be searched by.") @Default("{}")
        Provenance provenance,

        @Doc("Puts parts of the data folder on other disks.") @Default("{}")
        Folders folders,

        @Doc("Sources wait while a disk has less than this free. At most a quarter of a disk is reserved.")
        @Default("256 MB")
        @Min("1 MB")
        DataSize reserve) {

    /** What a node has when nothing is set. */
    public static final StorageSettings DEFAULTS = new StorageSettings(
            new Archive(true, Duration.ofHours(12), DataSize.parse("10 GB"), new Percent(10), new Percent(90)),
            new Compaction(true, DataSize.parse("64 MB")),
            new Provenance(Duration.ofDays(30), DataSize.parse("1 GB"), List.of()),
            new Folders(Optional.empty(), List.of(), Optional.empty()),
            DataSize.parse("256 MB"));

    private static final int RESERVE_DIVISOR = 4;

    /** The limits of the archive. The oldest content goes when any of them is passed. */
    public record Archive(
            @Doc("Without the archive, content is deleted as soon as no FlowFile needs it.") @Default("true")
            boolean enabled,

            @Doc("How long content stays in the archive.") @Default("12h") @Min("1s")
            Duration maxAge,

            @Doc("The most that the archive holds, over all content folders.") @Default("10 GB")
            DataSize maxSize,

            @Doc("The most that the archive takes of each disk.") @Default("10%")
            Percent maxShare,

            @Doc("The archive shrinks while its disk is fuller than this, whatever has filled it.") @Default("90%")
            Percent maxDiskUsage) {}

    /** When live content is copied out of segments that hold little else. */
    public record Compaction(
            @Doc("Without compaction, one waiting FlowFile keeps its whole segment of 16 MB.") @Default("true")
            boolean enabled,

            @Doc("Compaction starts once sparse segments waste more than this, or a twentieth of a small disk.")
            @Default("64 MB")
            DataSize maxPinned) {}

    /** The limits of provenance. The oldest events go when either is passed. */
    public record Provenance(
            @Doc("How long events are kept.") @Default("30d") @Min("1s")
            Duration maxAge,

            @Doc("The most that events and their index take. It is never more than a fifth of their disk.")
            @Default("1 GB")
            @Min("1 MB")
            DataSize maxSize,

            @Doc("The attributes that a search finds quickly, besides 'filename'. A change holds for new events.")
            List<String> indexedAttributes) {}

    /** Each setting names a folder, in which a subfolder of the setting's name is made. */
    public record Folders(
            @Doc("Where 'queues/' lies, with the queues and all state. A change moves it. Default: the data folder.")
            Optional<Path> queues,

            @Doc("Where 'content/' lies. Several folders take new segments in turn. One that is taken off the list is"
                    + " read until it is empty. Default: the data folder.")
            List<Path> content,

            @Doc("Where 'provenance/' lies. A change moves it. Default: the data folder.")
            Optional<Path> provenance) {}

    /** The room that sources leave alone on a disk of that size. */
    public long reserveOf(long diskBytes) {
        return Math.min(reserve.bytes(), diskBytes / RESERVE_DIVISOR);
    }
}
