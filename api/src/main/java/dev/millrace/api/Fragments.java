package dev.millrace.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The parts that one FlowFile is cut into, with the attributes by which a merge puts them together again. They are
 * routed at the end, when their number is known.
 */
public final class Fragments {
    public static final String ID = "fragment.identifier";
    public static final String INDEX = "fragment.index";
    public static final String COUNT = "fragment.count";
    public static final String ORIGINAL_FILENAME = "segment.original.filename";

    /** The description of the setting that limits the parts. */
    public static final String MAX_DOC =
            "An input that would give more FlowFiles fails, since they are in memory until they commit.";

    private final FlowFile whole;
    private final Workspace workspace;
    private final int max;
    private final String maxSetting;
    private final List<FlowFile> parts = new ArrayList<>();

    /** The setting's name is for the message that refuses one part more than {@code max}. */
    public Fragments(FlowFile whole, Workspace workspace, int max, String maxSetting) {
        this.whole = whole;
        this.workspace = workspace;
        this.max = max;
        this.maxSetting = maxSetting;
    }

    /** Adds a part that has the attributes of the whole, and these. */
    public void add(Content content, Map<String, String> attributes) {
        if (parts.size() == max) {
            throw new DataException("It would give more than " + max + " FlowFiles. Raise '" + maxSetting + "'.");
        }
        parts.add(workspace.fork(whole, content).with(attributes));
    }

    public int size() {
        return parts.size();
    }

    /** Routes the parts, numbered from {@code firstIndex}, and gives the whole with their id and count. */
    public FlowFile route(String relationship, int firstIndex) {
        return route(relationship, firstIndex, whole.attribute("filename"));
    }

    /** The same, with the name that a merge is to give back. */
    public FlowFile route(String relationship, int firstIndex, @Nullable String filename) {
        Map<String, String> family = Map.of(ID, UUID.randomUUID().toString(), COUNT, Integer.toString(parts.size()));
        Map<String, String> attributes = new HashMap<>(family);
        if (filename != null) {
            attributes.put(ORIGINAL_FILENAME, filename);
        }
        for (int index = 0; index < parts.size(); index++) {
            attributes.put(INDEX, Integer.toString(firstIndex + index));
            workspace.route(parts.get(index).with(attributes), relationship);
        }
        return whole.with(family);
    }
}
