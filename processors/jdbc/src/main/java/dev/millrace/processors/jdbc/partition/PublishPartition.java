package dev.millrace.processors.jdbc.partition;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.DataException;
import dev.millrace.api.Database;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Sink;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.record.RecordOutput;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.settings.Backfilled;
import dev.millrace.api.settings.Batching;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.delivery.stage.Staging;
import dev.millrace.delivery.store.Faults;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.delivery.store.Place;
import dev.millrace.formats.parquet.ParquetWriter;
import dev.millrace.processors.jdbc.sql.Fragments;
import dev.millrace.processors.jdbc.sql.SqlFaults;
import dev.millrace.processors.jdbc.sql.Statements;
import dev.millrace.processors.jdbc.sql.TableName;
import dev.millrace.processors.jdbc.sql.TableTrials;
import dev.millrace.processors.jdbc.sql.UnknownFields;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Invariant: a result's FlowFiles are held until its partition is registered, and the partition is touched only while
 * a durable intent names a staged folder that was complete. There is one intent at a time.
 *
 * <p>A crash before the intent leaves the FlowFiles where they were, and a hidden folder that recovery deletes. After
 * it, recovery repeats the {@link Swap} and the registration, which both do only what is left to do.
 */
@Processor
@Doc("""
        Publishes a query's result as one partition of a Hive or Impala table. It waits for all the FlowFiles that \
        share a `fragment.identifier`; one without it is a whole result. It checks the records against the table, \
        writes them as Parquet in the table's order and types to a hidden folder, swaps that in, and registers and \
        refreshes the partition. See [Partitions](../partitions.md) for what readers see meanwhile.

        One empty FlowFile goes to `success`, with `record.count` and `partition.location`. If any value would be \
        rounded or cut, the whole result goes to `failure` and the partition stays as it was. While a server is out of \
        reach, the data waits.

        A crash at any step is rolled forward, and each row is published once. With `replace`, a rerun leaves one copy.""")
@Example(title = "Replace today's partition", yaml = """
        database: {type: ConnectionPool, url: "jdbc:hive2://localhost:10000/default"}
        table: bronze.orders
        partition: {part_ymd: "${now():format('yyyyMMdd')}"}
        reader: {type: AvroReader}""")
public final class PublishPartition implements Sink, AutoCloseable, Connectable {
    /** What becomes of the rows that a partition has. */
    public enum Mode {
        REPLACE,
        APPEND
    }

    /** What a result with no rows does. */
    public enum OnEmpty {
        KEEP,
        PUBLISH,
        FAIL
    }

    /** What to do about a column for which the records have no field. */
    public enum MissingColumns {
        FAIL,
        LEAVE_NULL
    }

    public record Settings(
            @Doc("Hive or Impala.") Database database,

            @Doc("The table, such as `bronze.orders`. It is partitioned, stored as Parquet and not transactional.")
            Expression table,

            @Doc("A value for each partition key: letters, digits, inner spaces and `. _ - + @`. A field of that name"
                    + " must have the same value in every record.")
            Map<String, Expression> partition,

            @Doc("Reads the records.") RecordReader reader,

            @Doc("How the files are compressed. The table gives the schema.") @Default("{type: ParquetWriter}")
            ParquetWriter writer,

            @Doc("Whether a result replaces the partition's rows, or is added to them.") @Default("replace")
            Mode mode,

            @Doc("What a result with no rows does. It can `keep` the partition as it is, with a warning, `publish` it"
                    + " like any other, which with `replace` empties it, or `fail`.")
            @Default("keep")
            OnEmpty onEmpty,

            @Doc("What to do with a field that has no column.") @Default("fail")
            UnknownFields unknownFields,

            @Doc("What to do with a column that has no field.") @Default("fail")
            MissingColumns missingColumns,

            @Doc("The zone whose clocks a timestamp column shows, where a field is an instant.") @Default("UTC")
            ZoneId zone,

            @Doc("The size at which a further file is begun.") @Default("256 MB") @Min("1 KB")
            DataSize fileSize,

            @Doc("How long to wait for a further part of a result before those that came fail.")
            @Default("1h")
            @Min("1ms")
            Duration fragmentTimeout,

            @Doc("How long the database may take for a statement. With `0s` there is no limit.") @Default("0s")
            Duration timeout,

            @Doc("How to reach HDFS, and as whom.") @Default("{}")
            HadoopAccess hadoop)
            implements Checked, Batching, Backfilled {
        @Override
        public Part inBackfill() {
            if (mode == Mode.APPEND) {
                return Part.repeats("It adds the rows to those that the partition has.");
            }
            return Part.replaces(
                    partition.values().stream()
                                    .allMatch(value -> value.constant().isPresent())
                            ? "Its partition is the same for all days, so each day replaces the one before."
                            : "It replaces the partition.");
        }

        @Override
        public void check(Findings findings) {
            TableName.check(table, findings);
            hadoop.check(findings);
            if (partition.isEmpty()) {
                findings.error(
                        "partition", "'partition' needs a value for each key. Write, for example, {day: '${day}'}.");
            }
            partition.forEach((key, value) -> {
                try {
                    value.constant().ifPresent(text -> Partition.checkValue(key, text));
                } catch (DataException e) {
                    findings.error("partition", String.valueOf(e.getMessage()));
                }
            });
        }

        @Override
        public Role batching() {
            return Role.GATHERS;
        }
    }

    private static final String BIN = "staged";

    private final Settings settings;
    private final Context context;
    private final FileStores stores;
    private final Staging staging;
    private final Fragments fragments;

    public PublishPartition(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.stores = new FileStores(context, settings.hadoop(), FileStores.BarePaths.DEFAULT_FS);
        this.staging = new Staging(context, stores);
        this.fragments = new Fragments(context, settings.fragmentTimeout());
    }

    @Override
    public void tryConnections(Trials trials) {
        List<String> locations = new ArrayList<>();
        TableTrials.attemptNamed(trials, settings.database(), settings.table(), table -> connection -> {
            locations.add(new Catalog(connection, table, settings.timeout())
                    .describe()
                    .location());
            return "takes Parquet files";
        });
        locations.forEach(location -> new PathTrials(trials, stores).existing(location, AccessMode.WRITE));
    }

    @Override
    public void prepare(Transaction transaction) {
        Optional<FlowFile> input = transaction.take();
        if (input.isEmpty()) {
            fragments.expire(transaction);
            return;
        }
        List<FlowFile> parts = fragments.add(transaction, input.get());
        if (parts.isEmpty()) {
            return;
        }
        try {
            new Stager(settings, context, stores, staging)
                    .stage(parts, transaction)
                    .write(transaction.state());
            parts.forEach(part -> transaction.hold(part, BIN));
        } catch (DataException e) {
            fail(transaction, parts, String.valueOf(e.getMessage()));
        } catch (SQLException e) {
            SqlFaults.waitIfItPasses(e, settings.database());
            fail(transaction, parts, SqlFaults.refusal(e, settings.database()));
        } catch (IOException e) {
            if (!Faults.isRefusal(e)) {
                throw Faults.unavailable("write the files of a partition", e);
            }
            fail(transaction, parts, "Cannot write the files: " + Faults.describe(e));
        }
    }

    @Override
    public void publish(Transaction transaction) {
        Optional<Intent> intent = Intent.read(transaction.state());
        if (intent.isEmpty()) {
            return;
        }
        Place target = intent.get().target();
        List<FlowFile> parts = transaction.takeHeld(BIN, Fragments.MAX_PARTS);
        try {
            if (!intent.get().changesPartition() || swap(intent.get())) {
                succeed(transaction, parts, intent.get());
            } else {
                fail(
                        transaction,
                        parts,
                        "Something else removed the new files of " + target + " before they were"
                                + " registered. Retry, once nothing else writes there.");
            }
            staging.sync(Set.of(target.parent()));
        } catch (IOException e) {
            throw Faults.unavailable("publish " + target, e);
        } catch (SQLException e) {
            throw new UnavailableException("The files are in " + target + ", and wait to be registered: "
                    + SqlFaults.describe(e, settings.database()));
        }
        Intent.clear(transaction.state());
        staging.releaseExcept(Set.of(), transaction.state());
    }

    @Override
    public void recover() {
        try (Transaction transaction = context.begin()) {
            Set<Place> intended =
                    Intent.read(transaction.state()).stream().map(this::staged).collect(Collectors.toSet());
            staging.sweep(intended, transaction.state());
            publish(transaction);
            fragments.resume(transaction);
            transaction.commitAndWait();
        } catch (IOException e) {
            throw Faults.unavailable("reach the partition that was being published", e);
        }
    }

    @Override
    public void finish() {
        fragments.finish();
    }

    @Override
    public void close() throws IOException {
        stores.close();
    }

    /** The connection comes first, so that an outage of Impala leaves the files that it knows in place. */
    private boolean swap(Intent intent) throws IOException, SQLException {
        Swap swap = new Swap(stores.of(intent.target()), intent, staged(intent));
        try (Connection connection = connection()) {
            if (!swap.moveIn()) {
                return false;
            }
            Statements.run(connection, intent.statements(), settings.timeout());
        }
        swap.deleteReplaced(context.log());
        return true;
    }

    private Connection connection() {
        try {
            return settings.database().connection();
        } catch (SQLException e) {
            throw SqlFaults.waiting(e, settings.database());
        }
    }

    private Place staged(Intent intent) {
        return staging.temporary(intent.target().parent(), intent.token());
    }

    private void succeed(Transaction transaction, List<FlowFile> parts, Intent intent) {
        Map<String, String> attributes = new HashMap<>(parts.get(0).attributes());
        attributes.keySet().removeIf(name -> name.startsWith("fragment."));
        attributes.keySet().removeAll(Set.of(Fragments.RESULT, RecordOutput.MIME_TYPE));
        attributes.put(RecordOutput.RECORD_COUNT, Long.toString(intent.rows()));
        attributes.put("partition.location", intent.target().uri());
        transaction.route(transaction.join(parts, attributes, transaction.content(new byte[0])), "success");
        if (intent.changesPartition()) {
            parts.forEach(part -> transaction.sent(part, intent.target().uri()));
            transaction.count("partitions", 1);
            transaction.count("rows", intent.rows());
            context.log()
                    .info("Published " + intent.target() + ": " + intent.rows()
                            + (intent.rows() == 1 ? " row." : " rows."));
        }
        parts.forEach(transaction::drop);
    }

    private static void fail(Transaction transaction, List<FlowFile> parts, String cause) {
        parts.forEach(part -> transaction.fail(part, cause));
    }
}
