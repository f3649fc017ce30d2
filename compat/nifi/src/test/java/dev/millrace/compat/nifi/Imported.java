package dev.millrace.compat.nifi;

import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.testkit.Meaning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What an import writes. */
record Imported(String yaml, String report) {
    static Imported of(Path file, NifiImport.Request request) throws IOException {
        NifiImport result = NifiImport.of(file, Translated.LOADER, request);
        return new Imported(YamlWriter.write(result.flow().orElseThrow()), String.join("\n", result.report()));
    }

    static Imported of(Path file) throws IOException {
        return of(file, NifiImport.Request.PLAIN);
    }

    List<String> meaning() {
        var loaded = Translated.LOADER.loadYaml("flow.yaml", yaml);
        return Meaning.of(loaded.plan().orElseThrow(() -> new AssertionError(loaded.problems() + "\n" + yaml)));
    }
}
