package dev.millrace.cli.settings;

import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Min;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The {@code logs} section of a node's settings. All of it can change while the node runs. */
public record LogSettings(
        @Doc("Whether the log also goes to `millrace.log`. It always goes to standard output.") @Default("true")
        boolean enabled,

        @Doc("Where the log files are. Each node needs its own. Default: `logs/` in the data folder.")
        Optional<Path> folder,

        @Doc("The file is compressed, and a new one begun, at this size and at midnight.")
        @Default("16 MB")
        @Min("1 KB")
        DataSize maxFileSize,

        @Doc("How long compressed files are kept, in whole days.") @Default("30d") @Min("1d")
        Duration maxAge,

        @Doc("The most that compressed files take. The oldest go first.") @Default("256 MB") @Min("1 KB")
        DataSize maxTotalSize)
        implements Checked {

    @Override
    public void check(Findings findings) {
        if (maxTotalSize.compareTo(maxFileSize) < 0) {
            findings.error(
                    "max-total-size",
                    "'max-total-size' is " + maxTotalSize + ", which is less than one file of " + maxFileSize
                            + ". Lower 'max-file-size' too.");
        }
    }

    public Path folderOf(Path data) {
        return folder.orElse(data.resolve("logs"));
    }
}
