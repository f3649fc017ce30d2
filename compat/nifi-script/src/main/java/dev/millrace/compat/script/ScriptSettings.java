package dev.millrace.compat.script;

import dev.millrace.api.Expression;
import dev.millrace.api.settings.Batching;
import dev.millrace.api.settings.Checked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the settings of both script processors share. */
interface ScriptSettings extends Checked, Batching {
    String SCRIPT = "The Groovy script. `${…}` in it is Groovy's own.";
    String FILE = "A UTF-8 file with the script, in place of `script`. It is read when the processor starts.";
    String MODULES = "Jars that the script needs, and folders of jars, classes or Groovy sources.";
    String PROPERTIES = "Variables for the script, each bound as NiFi's `PropertyValue`.";
    String ON_FAILURE = """
            If the script throws, its changes are discarded. `rollback` tries its input again after the processor's \
            `penalty`, for as long as it takes. `failure` sends the input there.""";
    Pattern OVERWRITE = Pattern.compile("(?i)\\bOVERWRITE\\s+INTO\\s+TABLE\\b|\\bINSERT\\s+OVERWRITE\\b");

    Optional<String> script();

    Optional<Path> file();

    List<Path> modules();

    Map<String, Expression> properties();

    OnFailure onFailure();

    @Override
    default void check(Findings findings) {
        if (script().isPresent() == file().isPresent()) {
            findings.error("script", "Give the script either as 'script' or as 'file'.");
            return;
        }
        modules().stream()
                .filter(Files::notExists)
                .forEach(path -> findings.warning("modules", "'" + path + "' does not exist on this machine."));
        properties().keySet().stream()
                .filter(ScriptRunner.BOUND::contains)
                .forEach(name ->
                        findings.error("properties", "Scripts already have a variable '" + name + "'. Rename it."));
        try {
            ScriptText.of(this)
                    .syntaxFault()
                    .ifPresent(fault -> findings.error(script().isPresent() ? "script" : "file", fault));
        } catch (IOException e) {
            findings.warning("file", String.valueOf(e.getMessage()));
        }
    }

    @Override
    default Role batching() {
        try {
            return OVERWRITE.matcher(ScriptText.of(this).text()).find() ? Role.OVERWRITES : Role.NONE;
        } catch (IOException e) {
            return Role.NONE; // check() has reported it.
        }
    }
}
