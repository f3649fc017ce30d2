package dev.millrace.acceptance.campaign;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** One group of a campaign's flow, with its source, and its ledger of what each destination must end up with. */
interface Job extends AutoCloseable {
    /** A flow with a group for each job. */
    static String flowOf(List<Job> jobs, IntFunction<Path> out, int edition) {
        StringBuilder yaml = new StringBuilder("groups:\n");
        for (int index = 0; index < jobs.size(); index++) {
            yaml.append("  job%d:\n    parameters: {out: '%s'}\n    processors:\n".formatted(index, out.apply(index)))
                    .append(jobs.get(index).processors(edition).indent(6));
        }
        return yaml.toString();
    }

    /** Its processors, as YAML. Each edition differs in a way that changes no row. Sinks write below {@code #{out}}. */
    String processors(int edition);

    /** Makes the rows with these numbers available to the source. */
    void feed(long from, long to) throws Exception;

    /** The rows that the input of this number must become. */
    Stream<String> expected(long number);

    /** The folders, below {@code #{out}}, that must each get every expected row. */
    List<String> destinations();

    List<String> rowsOf(Path file) throws Exception;

    @Override
    default void close() throws Exception {}
}
