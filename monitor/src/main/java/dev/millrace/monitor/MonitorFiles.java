package dev.millrace.monitor;

import dev.millrace.api.Log;
import dev.millrace.monitor.doctor.Notes;
import dev.millrace.monitor.status.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** The monitor's files in the data folder. No data depends on them, so a fault here is logged and stops nothing. */
final class MonitorFiles {
    private final Path data;
    private final Path historyFile;
    private final Log log;
    private @Nullable Notes written;
    private boolean warned;

    MonitorFiles(Path data, Log log) {
        this.data = data;
        this.historyFile = Notes.fileIn(data).resolveSibling("history");
        this.log = log;
    }

    History readHistory() {
        try {
            return Files.exists(historyFile) ? History.of(Files.readAllBytes(historyFile)) : new History();
        } catch (IOException e) {
            log.warn("The history of statistics begins anew, as " + historyFile + " cannot be read: " + e.getMessage());
            return new History();
        }
    }

    /** It is not synced: after a power cut, its checksum tells if it is torn. */
    void keep(byte[] history) {
        try {
            Files.createDirectories(historyFile.getParent());
            Path next = Files.write(historyFile.resolveSibling("history.new"), history);
            Files.move(next, historyFile, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            failed(e);
        }
    }

    /** Writes them only if they say something new, so that an idle node leaves its disk alone. */
    void keep(Notes notes) {
        if (written != null && written.at(notes.time()).equals(notes)) {
            return;
        }
        try {
            notes.write(data);
            written = notes;
            warned = false;
        } catch (IOException e) {
            failed(e);
        }
    }

    private void failed(IOException fault) {
        if (!warned) {
            log.warn("Cannot write to " + historyFile.getParent() + ", so statistics and findings are not kept: "
                    + fault);
        }
        warned = true;
    }
}
