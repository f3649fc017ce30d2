package dev.millrace.delivery.roll;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.delivery.store.FileStores;
import dev.millrace.delivery.store.PathTemplate;
import dev.millrace.delivery.store.Place;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the series of files that attributes lead to. */
public final class Naming {
    private static final long LONGEST_NUMBER = 99_999_999_999_999L;
    private static final String LONGEST_NODE_MARK = "-0123456789abcdef";
    private static final int REMEMBERED = 1000;
    private static final Pattern RESERVED = Pattern.compile("(^/\\.reserved|/\\.snapshot)(/|$)");

    private final FileStores stores;
    private final PathTemplate directory;
    private final Expression prefix;
    private final Optional<Expression> suffix;
    private final Map<Series, Series> checked = new HashMap<>();

    public Naming(FileStores stores, Expression directory, Expression prefix, Optional<Expression> suffix) {
        this.stores = stores;
        this.directory = PathTemplate.rooted(directory, stores);
        this.prefix = prefix;
        this.suffix = suffix;
    }

    /**
     * Evaluates the names.
     *
     * @param extension the suffix, if none was given
     * @throws DataException if they lead out of the root, or cannot be names
     */
    Series seriesOf(Expression.Scope scope, String extension) throws IOException {
        Series asked = new Series(
                directory.resolve(scope),
                prefix.evaluate(scope, PathTemplate::checkValue),
                suffix.isPresent() ? suffix.get().evaluate(scope, PathTemplate::checkValue) : extension);
        Series series = checked.get(asked);
        if (series == null) {
            series = check(asked);
            if (checked.size() >= REMEMBERED) {
                checked.clear();
            }
            checked.put(asked, series);
        }
        return series;
    }

    /** As in Flume, slashes in a prefix make subdirectories. */
    private Series check(Series asked) throws IOException {
        Place parent = asked.directory();
        String[] names = asked.prefix().split("/", -1);
        for (int i = 0; i < names.length - 1; i++) {
            parent = names[i].isEmpty() ? parent : parent.child(names[i]);
        }
        // HDFS would refuse these like any denied directory, and one sender could so make all data wait for ever.
        if (!parent.isLocal() && RESERVED.matcher(parent.path()).find()) {
            throw new DataException(parent + " has a name that HDFS keeps for itself. Correct the attribute.");
        }
        Series series = new Series(parent, names[names.length - 1], asked.suffix());
        stores.resolve(series.file(LONGEST_NUMBER, LONGEST_NODE_MARK).uri());
        return series;
    }
}
