package dev.millrace.processors.hdfs;

import dev.millrace.api.Connectable;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.Processor;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.delivery.stage.Conflict;
import dev.millrace.delivery.stage.Staging;
import dev.millrace.delivery.store.FileStore;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.HadoopAccess;
import dev.millrace.delivery.store.PathTemplate;
import dev.millrace.delivery.store.PathTrials;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Decides which files a FlowFile moves. {@link Moves} moves them. */
@Processor
@Doc("""
        Moves or copies a file, or the files directly in a directory, into another directory. Each file gives one empty \
        FlowFile, with the input's attributes and `filename`, `absolute.hdfs.path` and `hadoop.file.url`. An input that \
        finds no file ends here. One whose source is missing, or has an expression that gives nothing, goes to `failure`.

        Within a nameservice a move is a rename. Across nameservices the file is copied under a hidden name, read back \
        and compared, and renamed. Only then is the source deleted, if it has not changed meanwhile.

        Exactly once: the moves are recorded before the first is made, and a restart completes them.""")
@Example(title = "From a landing area into a partition on another nameservice", yaml = """
        source: hdfs://landing/tmp/orders/${day}
        directory: hdfs://warehouse/orders/day=${day}
        conflict: replace""")
public final class MoveHDFS implements Task, AutoCloseable, Connectable {
    /** Whether the source goes. */
    public enum Operation {
        MOVE,
        COPY
    }

    public record Settings(
            @Doc("The file, or the directory of files, to move.") @Default("${path}")
            Expression source,

            @Doc("Where the files go. It is made if it is missing.")
            Expression directory,

            @Doc("`copy` leaves the source.") @Default("move")
            Operation operation,

            @Doc("If a name is taken: go to `failure`, replace that file, or leave both and go to `success`.")
            @Default("fail")
            Conflict conflict,

            @Doc("A regular expression for the whole name of the files to take from a directory.")
            Optional<Pattern> pattern,

            @Doc("Whether to take files whose names start with a dot.") @Default("false")
            boolean hidden,

            @Doc("The new owner of each file, and of directories made for it. Only HDFS's superuser may set it.")
            Optional<Expression> owner,

            @Doc("The new group of each file, and of directories made for it.")
            Optional<Expression> group,

            @Doc("How to reach HDFS.") @Default("{}") HadoopAccess hadoop)
            implements Checked {
        @Override
        public void check(Findings findings) {
            FileStores.checkAddress("source", source.source(), findings);
            FileStores.checkAddress("directory", directory.source(), findings);
            hadoop.check(findings);
            if (conflict == Conflict.APPEND) {
                findings.error("conflict", "A move cannot add to a file. Use 'fail', 'replace' or 'ignore'.");
            }
        }
    }

    private final Settings settings;
    private final Context context;
    private final FileStores stores;
    private final PathTemplate directory;
    private final Moves moves;

    public MoveHDFS(Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.stores = new FileStores(context, settings.hadoop(), FileStores.BarePaths.DEFAULT_FS);
        this.directory = PathTemplate.of(settings.directory(), stores);
        this.moves = new Moves(settings, context, stores);
    }

    @Override
    public void tryConnections(Trials trials) {
        PathTrials paths = new PathTrials(trials, stores);
        paths.existing("source", settings.source(), AccessMode.READ);
        paths.target("directory", settings.directory());
    }

    @Override
    public void recover() {
        moves.recover();
    }

    @Override
    public void run() {
        try (Transaction transaction = context.begin()) {
            transaction
                    .take()
                    .ifPresent(input -> Attempts.attempt(
                            "move " + settings.source().source(), input, transaction, () -> plan(input, transaction)));
            transaction.commitAndWait();
        }
        moves.carryOut();
    }

    @Override
    public void close() throws IOException {
        stores.close();
    }

    /** Looks at every file before it routes anything, so that a denial fails the input alone. */
    private void plan(FlowFile input, Transaction transaction) throws IOException {
        Place source = stores.resolve(WholePath.evaluate(settings.source(), input, UnaryOperator.identity()));
        Place folder = directory.resolve(Expression.Scope.of(input));
        List<Runnable> outcomes = new ArrayList<>();
        for (FileStore.Entry file : select(source)) {
            Place target = stores.resolve(folder, file.place().name());
            boolean taken = settings.conflict() != Conflict.REPLACE
                    && stores.of(target).status(target).isPresent();
            FlowFile child = transaction
                    .fork(input, transaction.content(new byte[0]))
                    .with(Locations.ofDelivered(target, stores));
            if (target.equals(file.place()) || (taken && settings.conflict() == Conflict.IGNORE)) {
                outcomes.add(() -> transaction.route(child, "success"));
            } else if (taken) {
                outcomes.add(() -> transaction.fail(
                        child,
                        target + " already exists, so " + file.place()
                                + " was left where it is. Remove one, or set 'conflict'."));
            } else {
                outcomes.add(() -> moves.plan(child, file, target, transaction));
            }
        }
        if (outcomes.isEmpty()) {
            context.log().info(source + " holds no file to move.");
        }
        outcomes.forEach(Runnable::run);
        transaction.drop(input);
    }

    private List<FileStore.Entry> select(Place source) throws IOException {
        FileStore.Entry entry = Locations.existing(source, stores);
        if (!entry.isDirectory()) {
            return List.of(entry);
        }
        return stores.of(source).list(source).stream()
                .filter(file -> !file.isDirectory() && isWanted(file.place().name()))
                .sorted(Comparator.comparing(file -> file.place().name()))
                .toList();
    }

    private boolean isWanted(String name) {
        return !Staging.isTemporary(name)
                && (settings.hidden() || !name.startsWith("."))
                && settings.pattern()
                        .map(pattern -> new GuardedMatcher(pattern).reset(name).matches())
                        .orElse(true);
    }
}
