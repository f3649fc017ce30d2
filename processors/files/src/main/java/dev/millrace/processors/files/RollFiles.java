package dev.millrace.processors.files;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.Processor;
import dev.millrace.api.Sink;
import dev.millrace.api.Transaction;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Min;
import dev.millrace.delivery.encoding.Compression;
import dev.millrace.delivery.encoding.Encoding;
import dev.millrace.delivery.encoding.HadoopEncodings;
import dev.millrace.delivery.encoding.TextEncoding;
import dev.millrace.delivery.roll.Naming;
import dev.millrace.delivery.roll.RollPolicy;
import dev.millrace.delivery.roll.Roller;
import dev.millrace.delivery.store.Faults;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.FileStores.BarePaths;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTrials;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings of the rolling sink. {@link Roller} does the work. */
@Processor(relationships = {})
@Doc("""
        Writes lines, events or records to files that roll by size, count or time, on a local disk or HDFS.

        A file is written under a name that starts with a dot, and renamed to its prefix, a number and its suffix once \
        it is complete. The number starts from the time in milliseconds, so names sort in the order written. A name \
        that is taken is passed over. In a cluster, a token of the node follows the number. Other processes that \
        write to one local or NFS directory need different prefixes. \
        Where events have attributes of their own, the path is evaluated for each. Data whose values would \
        lead out of the directory that the path starts with goes to `failure`.

        Exactly once, through `kill -9` and power cuts. After a crash, files that were open are cut back to what was \
        committed and then published, so they may be smaller than the limits say. Files of records are written again \
        from their inputs, which are kept until the file is closed. While the destination is down or full, data waits.""")
@Example(title = "A directory for each day, in files of 64 MiB", yaml = """
        directory: "/data/${logType}/day=${now():format('yyyyMMdd')}"
        suffix: .log
        roll-size: 64 MiB""")
@Example(title = "Gzip on a Kerberised HDFS, closed after five quiet minutes", yaml = """
        directory: hdfs://warehouse/logs/${host}
        compression: gzip
        roll-idle: 5m
        hadoop:
          resources: /etc/hadoop/conf
          kerberos: {type: KerberosLogin, principal: etl@EXAMPLE.COM, keytab: /etc/etl.keytab}""")
public final class RollFiles implements Sink, AutoCloseable, Connectable {
    /** How events are laid out in a file. */
    public enum Format {
        TEXT,
        TEXT_WITHOUT_NEWLINES,
        HEADER_AND_TEXT,
        AVRO_EVENT,
        SEQUENCE_BYTES,
        SEQUENCE_TEXT
    }

    /** Of the four limits, the first that is reached closes the file. */
    public record Settings(
            @Doc("Where files go: a path, or a `file://` or `hdfs://` address. It is made if it is missing.")
            Expression directory,

            @Doc("The start of each name. Slashes in it make subdirectories.") @Default("part-")
            Expression prefix,

            @Doc("The end of each name. The default is the extension of compressed text, such as `.gz`, or nothing.")
            Optional<Expression> suffix,

            @Doc("A file takes no more once it has this much; 0 is no limit. As in Flume, that counts bodies without "
                    + "newlines and before compression. For records it is the size of the file.")
            @Default("128 MB")
            DataSize rollSize,

            @Doc("The most lines, events or records in a file; 0 is no limit.") @Default("0") @Min("0")
            long rollCount,

            @Doc("How long a file stays open; 0s is no limit.") @Default("10m")
            Duration rollAge,

            @Doc("How long a file stays open with nothing written to it; 0s is no limit.") @Default("0s")
            Duration rollIdle,

            @Doc("With this many files open, the least recently written is closed to make room.")
            @Default("500")
            @Min("1")
            int maxOpenFiles,

            @Doc("`text` is one line for each event, and `header-and-text` puts its attributes first. `avro-event` is "
                    + "Flume's Avro container. `sequence-bytes` and `sequence-text` are SequenceFiles, keyed by "
                    + "the attribute `timestamp` or else the time of writing.")
            @Default("text")
            Format format,

            @Doc("`none`, `gzip`, `bzip2`, `deflate`, `snappy`, `lz4`, `zstd`, or the name or class of a Hadoop codec "
                    + "among the extensions. Avro and SequenceFiles compress inside the file.")
            @Default("none")
            Compression compression,

            @Doc("Reads the input as records, for `writer`.")
            Optional<RecordReader> reader,

            @Doc("Writes files of records, such as Parquet, in place of `format`. A change of schema starts a new "
                    + "file, and a bad record goes to `failure` alone.")
            Optional<RecordWriter> writer,

            @Doc("Whether a directory with no scheme lies in Hadoop's `fs.defaultFS`, as in Flume. It is local if "
                    + "Hadoop has no settings here.")
            @Default("false")
            boolean defaultFs,

            @Doc("How to reach HDFS.") @Default("{}") HadoopAccess hadoop)
            implements Checked {
        private static final List<String> AVRO_CODECS = List.of("none", "deflate", "snappy", "bzip2", "zstd");

        @Override
        public void check(Findings findings) {
            FileStores.checkAddress("directory", directory.source(), findings);
            hadoop.check(findings);
            compression.check("compression", findings);
            if (suffix.flatMap(Expression::constant)
                    .filter(text -> text.contains("/"))
                    .isPresent()) {
                findings.error("suffix", "'suffix' ends a file's name, so it cannot hold '/'.");
            }
            if (reader.isPresent() != writer.isPresent()) {
                findings.error(
                        reader.isPresent() ? "reader" : "writer", "To write records, give both 'reader' and 'writer'.");
            }
            if (writer.isPresent() && (format != Format.TEXT || !compression.isNone())) {
                findings.error("writer", "'writer' decides the format and the compression. Leave those two out here.");
            }
            boolean sequence = format == Format.SEQUENCE_BYTES || format == Format.SEQUENCE_TEXT;
            if (sequence && compression.name().equals("zstd")) {
                findings.warning("compression", "In a SequenceFile, zstd works only with Hadoop's native library.");
            }
            if (format == Format.AVRO_EVENT && !AVRO_CODECS.contains(compression.name())) {
                findings.error(
                        "compression", "Avro has no codec '" + compression + "'. Use one of " + AVRO_CODECS + ".");
            }
        }
    }

    private final Settings settings;
    private final Context context;
    private final FileStores stores;
    private @Nullable Roller roller;

    public RollFiles(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.stores = new FileStores(
                context, settings.hadoop(), settings.defaultFs() ? BarePaths.DEFAULT_FS : BarePaths.LOCAL);
    }

    @Override
    public void tryConnections(Trials trials) {
        new PathTrials(trials, stores).target("directory", settings.directory());
    }

    @Override
    public void recover() {
        if (roller == null) {
            roller = newRoller();
        }
        roller.recover();
    }

    @Override
    public void prepare(Transaction transaction) {
        Objects.requireNonNull(roller).prepare(transaction);
    }

    @Override
    public void publish(Transaction transaction) {
        Objects.requireNonNull(roller).publish(transaction);
    }

    @Override
    public void finish() {
        Objects.requireNonNull(roller).finish();
    }

    @Override
    public void stop() {
        if (roller != null) {
            roller.stop();
        }
    }

    @Override
    public void close() throws IOException {
        if (roller != null) {
            roller.close();
        }
        stores.close();
    }

    private Roller newRoller() {
        Roller.Plan plan = new Roller.Plan(
                context,
                stores,
                settings.directory().source(),
                new Naming(stores, settings.directory(), settings.prefix(), settings.suffix()),
                new RollPolicy(
                        settings.rollSize().bytes(),
                        settings.rollCount(),
                        settings.rollAge(),
                        settings.rollIdle(),
                        settings.maxOpenFiles()));
        if (settings.writer().isPresent()) {
            return Roller.ofRecords(
                    plan, settings.reader().orElseThrow(), settings.writer().get());
        }
        try {
            return Roller.ofEvents(plan, encoding());
        } catch (IOException e) {
            throw Faults.unavailable("set up the format of " + plan.destination(), e);
        }
    }

    private Encoding encoding() throws IOException {
        return switch (settings.format()) {
            case TEXT -> text(TextEncoding.Style.LINES);
            case TEXT_WITHOUT_NEWLINES -> text(TextEncoding.Style.BODIES_ONLY);
            case HEADER_AND_TEXT -> text(TextEncoding.Style.ATTRIBUTES_AND_LINES);
            case AVRO_EVENT -> new AvroEvents(settings.compression());
            case SEQUENCE_BYTES -> sequenceFile(HadoopEncodings.Values.BYTES);
            case SEQUENCE_TEXT -> sequenceFile(HadoopEncodings.Values.TEXT);
        };
    }

    private Encoding text(TextEncoding.Style style) throws IOException {
        return new TextEncoding(style, settings.compression().codec(settings.hadoop(), context.extensions()));
    }

    private Encoding sequenceFile(HadoopEncodings.Values values) throws IOException {
        ClassLoader extensions = context.extensions();
        return HadoopEncodings.find(extensions)
                .sequenceFile(values, settings.compression(), settings.hadoop(), extensions, context.dataClock());
    }
}
