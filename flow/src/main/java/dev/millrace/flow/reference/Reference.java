package dev.millrace.flow.reference;

import dev.millrace.flow.Catalog;
import dev.millrace.flow.ComponentType;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Generates the reference from what the components declare. */
public final class Reference {
    private Reference() {}

    /** The text of each file, by its name: an index, a page for each component, and the JSON Schema of a flow. */
    public static SortedMap<String, String> files(Catalog catalog) {
        SortedMap<String, String> files = new TreeMap<>();
        Stream.concat(catalog.processors().stream(), catalog.services(Object.class).stream())
                .forEach(type -> files.put(type.name() + ".md", new Page(catalog, type).text()));
        files.put("README.md", index(catalog));
        files.put("flow.schema.json", new FlowSchema(catalog).text());
        return files;
    }

    private static String index(Catalog catalog) {
        List<ComponentType> processors = catalog.processors();
        return """
                # Reference

                These pages are generated from the components' settings records. [Flow files](../flow-files.md) describes
                the keys that every processor has, and how values are written. [flow.schema.json](flow.schema.json) gives an
                editor completion and checks. [Node settings](node-settings.md) lists what `--set` takes.
                """
                + section("Sources", processors.stream().filter(type -> !type.takesInput()))
                + section("Processors with input", processors.stream().filter(ComponentType::takesInput))
                + section("Services", catalog.services(Object.class).stream());
    }

    private static String section(String title, Stream<ComponentType> types) {
        StringBuilder text = new StringBuilder("\n## " + title + "\n\n| Type | Purpose |\n|---|---|\n");
        types.forEach(type -> text.append(Page.row(Page.link(type), type.summary())));
        return text.toString();
    }
}
