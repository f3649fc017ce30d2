package dev.millrace.engine.store;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile's attributes: an immutable map in the order of its names. Every step copies, encodes and compares one for
 * each FlowFile, so it is a single array, which costs a fraction of a hash map for all three.
 */
public final class Attributes extends AbstractMap<String, String> {
    private static final int FEW_NAMES = 16;

    /** Names and values in turn. */
    private final String[] pairs;

    private Attributes(String[] pairs) {
        this.pairs = pairs;
    }

    public static Attributes copyOf(Map<String, String> map) {
        if (map instanceof Attributes same) {
            return same;
        }
        String[] pairs = new String[2 * map.size()];
        int[] filled = {0};
        map.forEach((name, value) -> {
            pairs[filled[0]++] = Objects.requireNonNull(name, "An attribute has no name.");
            pairs[filled[0]++] = Objects.requireNonNull(value, () -> "The attribute '" + name + "' has no value.");
        });
        return sorted(pairs);
    }

    /** Takes so many different names, each followed by its value. */
    public static Attributes read(int count, Supplier<String> texts) {
        String[] pairs = new String[2 * count];
        for (int at = 0; at < pairs.length; at++) {
            pairs[at] = texts.get();
        }
        return sorted(pairs);
    }

    /** These attributes, with others added or replaced. */
    Attributes with(Map<String, String> changes) {
        String[] other = copyOf(changes).pairs;
        String[] merged = new String[pairs.length + other.length];
        int own = 0;
        int changed = 0;
        int filled = 0;
        while (own < pairs.length || changed < other.length) {
            int order = own == pairs.length ? 1 : changed == other.length ? -1 : pairs[own].compareTo(other[changed]);
            merged[filled++] = order < 0 ? pairs[own] : other[changed];
            merged[filled++] = order < 0 ? pairs[own + 1] : other[changed + 1];
            own += order <= 0 ? 2 : 0;
            changed += order >= 0 ? 2 : 0;
        }
        return new Attributes(filled == merged.length ? merged : Arrays.copyOf(merged, filled));
    }

    @Override
    public int size() {
        return pairs.length / 2;
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return get(name) != null;
    }

    @Override
    public @Nullable String get(@Nullable Object name) {
        int low = 0;
        int high = size() - 1;
        while (low <= high && name instanceof String wanted) {
            int middle = (low + high) >>> 1;
            int order = pairs[2 * middle].compareTo(wanted);
            if (order == 0) {
                return pairs[2 * middle + 1];
            }
            low = order < 0 ? middle + 1 : low;
            high = order < 0 ? high : middle - 1;
        }
        return null;
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super String> action) {
        for (int at = 0; at < pairs.length; at += 2) {
            action.accept(pairs[at], pairs[at + 1]);
        }
    }

    @Override
    public Set<Map.Entry<String, String>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return pairs.length / 2;
            }

            @Override
            public boolean contains(@Nullable Object other) {
                return other instanceof Map.Entry<?, ?> entry
                        && entry.getValue() instanceof String value
                        && value.equals(get(entry.getKey()));
            }

            @Override
            public Iterator<Map.Entry<String, String>> iterator() {
                return entries().iterator();
            }
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attributes that ? Arrays.equals(pairs, that.pairs) : super.equals(other);
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int at = 0; at < pairs.length; at += 2) {
            hash += pairs[at].hashCode() ^ pairs[at + 1].hashCode();
        }
        return hash;
    }

    private List<Map.Entry<String, String>> entries() {
        return new AbstractList<>() {
            @Override
            public int size() {
                return pairs.length / 2;
            }

            @Override
            public Map.Entry<String, String> get(int index) {
                return Map.entry(pairs[2 * index], pairs[2 * index + 1]);
            }
        };
    }

    /** An insertion sort is the quickest for a few names, and for any number that are in order already. */
    private static Attributes sorted(String[] pairs) {
        for (int next = 2; next < pairs.length; next += 2) {
            String name = pairs[next];
            String value = pairs[next + 1];
            int at = next;
            while (at > 0 && pairs[at - 2].compareTo(name) > 0) {
                if (pairs.length > 2 * FEW_NAMES) {
                    return sortedByTree(pairs);
                }
                pairs[at] = pairs[at - 2];
                pairs[at + 1] = pairs[at - 1];
                at -= 2;
            }
            pairs[at] = name;
            pairs[at + 1] = value;
        }
        return new Attributes(pairs);
    }

    private static Attributes sortedByTree(String[] pairs) {
        Map<String, String> tree = new TreeMap<>();
        for (int at = 0; at < pairs.length; at += 2) {
            tree.put(pairs[at], pairs[at + 1]);
        }
        return copyOf(tree);
    }
}
