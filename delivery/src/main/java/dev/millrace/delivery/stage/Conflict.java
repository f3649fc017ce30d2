package dev.millrace.delivery.stage;

import dev.millrace.api.settings.Backfilled;

/** What to do when a file's name is taken. */
public enum Conflict {
    /** The FlowFile goes to {@code failure}. */
    FAIL,
    /** The new file takes the old one's place, atomically. */
    REPLACE,
    /** The old file stays, and the FlowFile counts as delivered. */
    IGNORE,
    /** The content is added to the end of the old file. */
    APPEND;

    /** What writing a day's files again does to the folder. */
    public Backfilled.Part inBackfill() {
        String same =
                switch (this) {
                    case FAIL -> "goes to failure";
                    case REPLACE -> "replaces the old one";
                    case IGNORE -> "is not written";
                    case APPEND -> "is appended to the old one";
                };
        String detail = "A file of the same name " + same + ". One with a new name, such as a UUID, is added.";
        return this == APPEND ? Backfilled.Part.repeats(detail) : Backfilled.Part.mayRepeat(detail);
    }
}
