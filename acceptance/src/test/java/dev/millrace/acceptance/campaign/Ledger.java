package dev.millrace.acceptance.campaign;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Compares what a job's destinations hold with what it was fed. It knows nothing of Millrace's own records. */
final class Ledger {
    private Ledger() {}

    /** What is wrong, in sentences. */
    static List<String> audit(Job job, long rowsFed, Path out) throws Exception {
        List<String> faults = new ArrayList<>();
        for (String destination : job.destinations()) {
            Path folder = out.resolve(destination);
            Map<String, Integer> balance = new HashMap<>();
            LongStream.range(0, rowsFed).boxed().flatMap(job::expected).forEach(row -> book(balance, row, -1));
            for (File file : filesOf(folder).toList()) {
                if (file.isHidden()) {
                    faults.add("The temporary file " + file + " stayed.");
                } else {
                    job.rowsOf(file.toPath()).forEach(row -> book(balance, row, 1));
                }
            }
            for (int sign : new int[] {-1, 1}) {
                List<String> rows = balance.keySet().stream()
                        .filter(row -> Integer.signum(balance.get(row)) == sign)
                        .toList();
                if (!rows.isEmpty()) {
                    faults.add("%s has %d rows too %s, such as '%.80s'."
                            .formatted(folder, rows.size(), sign < 0 ? "few" : "many", rows.get(0)));
                }
            }
        }
        return faults;
    }

    /** The bytes that have arrived, in open files too. */
    static long bytes(Job job, Path out) {
        return job.destinations().stream()
                .flatMap(destination -> filesOf(out.resolve(destination)))
                .mapToLong(File::length)
                .sum();
    }

    private static void book(Map<String, Integer> balance, String row, int amount) {
        balance.merge(row, amount, (left, right) -> left + right == 0 ? null : left + right);
    }

    private static Stream<File> filesOf(Path folder) {
        return Stream.ofNullable(folder.toFile().listFiles()).flatMap(Stream::of);
    }
}
