package dev.millrace.server.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Log;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.node.PrivateFile;
import dev.millrace.server.shared.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/**
 * A node's own copies of its cluster's flow: the flow's file, for people, and a note in the data folder, from which the
 * node starts while Kafka is down. The note also says which revision the file held, which tells an edit from a file
 * that is merely old.
 *
 * <p>A backup is durable before the file is replaced, and the file before the note. After a crash in between, the file
 * equals a revision, or is backed up once more.
 */
final class FlowMirror {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Path file;
    private final Path folder;
    private final FlowLoader loader;
    private final Log log;
    private Optional<Note> note;
    private boolean justStarted = true;

    /**
     * What the node last ran.
     *
     * @param fileRevision the revision that the file held when it was last in step
     * @param fileYaml what the file held at the last look, apart from an edit that waits to be published
     */
    record Note(Published running, SwitchList switches, long fileRevision, String fileYaml) {
        @Override
        public String toString() {
            return running.toString();
        }
    }

    FlowMirror(Path file, Path data, FlowLoader loader, Log log) throws IOException {
        this.file = file;
        this.folder = data.resolve("cluster");
        this.loader = loader;
        this.log = log;
        Path kept = folder.resolve("flow.json");
        this.note = Files.exists(kept)
                ? Optional.of(Documents.read(Files.readAllBytes(kept), Note.class))
                : Optional.empty();
    }

    Path file() {
        return file;
    }

    Optional<Note> note() {
        return note;
    }

    FlowSource read() {
        return FlowSource.read(file, loader);
    }

    /** Whether someone has changed the file while it held this revision. */
    boolean isEditOf(Published revision, FlowSource source) {
        String yaml = yamlOf(source);
        return Files.exists(file)
                && !yaml.equals(revision.yaml())
                && note.filter(last -> last.running().equals(revision)
                                && last.fileRevision() == revision.number()
                                && !last.fileYaml().equals(yaml))
                        .isPresent();
    }

    /** Brings the file to the revision that runs now, unless it is an edit of that one. */
    void reflect(Published running, SwitchList switches) {
        FlowSource source = read();
        String yaml = yamlOf(source);
        if (isEditOf(running, source)) {
            keep(switches);
        } else if (yaml.equals(running.yaml()) || replace(source, running)) {
            keep(new Note(running, switches, running.number(), running.yaml()));
        } else {
            keep(new Note(running, switches, note.map(Note::fileRevision).orElse(0L), yaml));
        }
        justStarted = false;
    }

    void keep(SwitchList switches) {
        note.ifPresent(last -> keep(new Note(last.running(), switches, last.fileRevision(), last.fileYaml())));
    }

    private void keep(Note next) {
        if (!note.equals(Optional.of(next))) {
            note = Optional.of(next);
            try {
                PrivateFile.write(folder.resolve("flow.json"), new String(Documents.bytes(next), UTF_8));
            } catch (IOException e) {
                log.warn("Cannot note the running revision in " + folder + ": " + e);
            }
        }
    }

    private boolean replace(FlowSource source, Published running) {
        boolean unchanged =
                note.filter(last -> last.fileYaml().equals(yamlOf(source))).isPresent();
        String differs = file + " differs from the cluster's flow, revision " + running.number();
        try {
            if (!Files.exists(file)) {
                PrivateFile.write(file, running.yaml());
                log.info("Wrote the cluster's flow, revision " + running.number() + ", to " + file + ".");
                return true;
            } else if (!loader.isYaml(file)) {
                log.warn(differs + ", which runs in its place. A Flume or NiFi file is never written to.");
                return false;
            }
            if (justStarted || !unchanged) {
                log.warn(differs + ", which replaces it. Its backup is " + backUp() + ".");
            }
            boolean windows = source.text().orElse("").contains("\r\n");
            try (Replacement replacement =
                    new Replacement(file, windows ? running.yaml().replace("\n", "\r\n") : running.yaml())) {
                replacement.commit();
            }
            return true;
        } catch (IOException e) {
            log.warn(differs + ", which runs in its place. It cannot be replaced: " + e);
            return false;
        }
    }

    private Path backUp() throws IOException {
        Path backup = folder.resolve("backups").resolve(STAMP.format(Instant.now()) + "-" + file.getFileName());
        PrivateFile.write(backup, new String(Files.readAllBytes(file), UTF_8));
        return backup;
    }

    private String yamlOf(FlowSource source) {
        return source.text().isPresent() || source.translated().isPresent() ? source.yaml(loader) : "";
    }
}
