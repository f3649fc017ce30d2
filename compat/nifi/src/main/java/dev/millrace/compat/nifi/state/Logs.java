package dev.millrace.compat.nifi.state;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.nifi.wali.SequentialAccessWriteAheadLog;
import org.wali.MinimalLockingWriteAheadLog;
import org.wali.SerDe;
import org.wali.SingletonSerDeFactory;
import org.wali.UpdateType;
import org.wali.WriteAheadRepository;

/** Reads NiFi's write-ahead logs with NiFi's own library. That rewrites what it recovers, so it gets a copy. */
final class Logs {
    private static final int PARTITIONS = 16;

    private Logs() {}

    /**
     * One change in a log.
     *
     * @param swapFile the file to or from which it moves the record, or nothing
     */
    record Change<T>(Object id, UpdateType type, T value, String swapFile) {}

    /** What a log holds once all its changes are applied. */
    record Contents<T>(List<Change<T>> records, Set<String> swapFiles) {}

    /** Reads the changes of one kind of log. What is written goes to the copy, and so is left out. */
    abstract static class Decoder<T> implements SerDe<Change<T>> {
        @Override
        public final Change<T> deserializeEdit(DataInputStream in, Map<Object, Change<T>> current, int version)
                throws IOException {
            return deserializeRecord(in, version);
        }

        @Override
        public final void serializeEdit(Change<T> before, Change<T> after, DataOutputStream out) {}

        @Override
        public final void serializeRecord(Change<T> change, DataOutputStream out) {}

        @Override
        public final Object getRecordIdentifier(Change<T> change) {
            return change.id();
        }

        @Override
        public final UpdateType getUpdateType(Change<T> change) {
            return change.type();
        }

        @Override
        public final String getLocation(Change<T> change) {
            return change.swapFile();
        }

        @Override
        public final int getVersion() {
            return Integer.MAX_VALUE;
        }
    }

    static boolean isLog(Path folder) {
        return isSequential(folder) || Files.isDirectory(folder.resolve("partition-0"));
    }

    private static boolean isSequential(Path folder) {
        return Files.isDirectory(folder.resolve("journals"));
    }

    // NiFi 1 keeps its state in the older of the two kinds of log.
    @SuppressWarnings("deprecation")
    static <T> Contents<T> read(Path folder, Decoder<T> decoder) throws IOException {
        Path copy = Files.createTempDirectory("millrace-nifi");
        try {
            copy(folder.toRealPath(), copy);
            WriteAheadRepository<Change<T>> log = isSequential(folder)
                    ? new SequentialAccessWriteAheadLog<>(copy.toFile(), new SingletonSerDeFactory<>(decoder))
                    : new MinimalLockingWriteAheadLog<>(copy, PARTITIONS, decoder, null);
            try {
                return new Contents<>(List.copyOf(log.recoverRecords()), Set.copyOf(log.getRecoveredSwapLocations()));
            } finally {
                log.shutdown();
            }
        } catch (IOException | RuntimeException e) {
            throw new StateException("Cannot read " + folder + ": " + e + ". Stop NiFi, and try again.", e);
        } finally {
            try (Stream<Path> files = Files.walk(copy)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static void copy(Path folder, Path target) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(each -> !each.startsWith(folder.resolve("swap")))
                    .toList()) {
                Path same = target.resolve(folder.relativize(file));
                if (Files.isDirectory(file)) {
                    Files.createDirectories(same);
                } else {
                    Files.copy(file, same);
                    same.toFile().setWritable(true);
                }
            }
        }
    }
}
