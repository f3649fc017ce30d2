package dev.millrace.processors.batch;

import dev.millrace.api.DataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Fragments;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the attributes that say how FlowFiles fit together. */
final class Pieces {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private Pieces() {}

    static String id(FlowFile piece) {
        return find(piece, Fragments.ID).orElseThrow(() -> lacks(Fragments.ID));
    }

    /** How many pieces there are, or 0 if this one does not say. It also refuses a piece that has no place. */
    static long expected(FlowFile piece) {
        long unused = index(piece);
        return number(piece, Fragments.COUNT).orElse(0L);
    }

    /** The pieces in their order, if each is there exactly once. */
    static List<FlowFile> inOrder(List<FlowFile> pieces) {
        List<Long> counts = pieces.stream()
                .flatMap(piece -> number(piece, Fragments.COUNT).stream())
                .distinct()
                .toList();
        if (counts.size() != 1) {
            throw new DataException(
                    counts.isEmpty()
                            ? "No fragment has '" + Fragments.COUNT + "', so it is unknown how many there are."
                            : "The fragments disagree on '" + Fragments.COUNT + "': " + counts + ".");
        } else if (counts.get(0) != pieces.size()) {
            throw new DataException("There are " + pieces.size() + " fragments of " + counts.get(0)
                    + ". If the others are only late, raise 'max-age' or 'max-bins'.");
        } else if (pieces.stream().map(Pieces::index).distinct().count() < pieces.size()) {
            throw new DataException("Two fragments have the same '" + Fragments.INDEX + "', so another is missing.");
        }
        return pieces.stream().sorted(Comparator.comparingLong(Pieces::index)).toList();
    }

    private static long index(FlowFile piece) {
        return number(piece, Fragments.INDEX).orElseThrow(() -> lacks(Fragments.INDEX));
    }

    private static Optional<Long> number(FlowFile piece, String name) {
        return find(piece, name).map(text -> {
            if (!NUMBER.matcher(text).matches()) {
                throw new DataException("The attribute '" + name + "' needs a whole number, but is '" + text + "'.");
            }
            return Long.parseLong(text);
        });
    }

    /** Early NiFi said segment for fragment. */
    private static Optional<String> find(FlowFile piece, String name) {
        return Optional.ofNullable(piece.attribute(name))
                .or(() -> Optional.ofNullable(piece.attribute(name.replace("fragment", "segment"))));
    }

    private static DataException lacks(String name) {
        return new DataException("It has no attribute '" + name + "', so it is no fragment. Use 'strategy: fill'.");
    }
}
