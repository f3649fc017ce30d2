package dev.millrace.acceptance.campaign;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One group of a campaign's flow, with its source, and its ledger of what each destination must end up with. */
interface Job extends AutoCloseable {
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
