package dev.millrace.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.tools.ToolProvider;

/** Users' own flows and their inputs, in the folder that {@code -Dshared} names. Only a {@code Scenario} reads them. */
public final class SharedInputs {
    private SharedInputs() {}

    public static Path file(String name) {
        return Path.of(
                Objects.requireNonNull(System.getProperty("shared"), "Name the folder with -Dshared=DIR."), name);
    }

    /** Writes so many rows of {@code cars}, {@code access} or {@code orders}. */
    public static Path generate(String kind, int rows, Path target) throws IOException {
        Files.createDirectories(target.getParent());
        List<String> command = List.of(
                "python3", file("workloads/generate.py").toString(), kind, target.toString(), Integer.toString(rows));
        Path log = target.resolveSibling(".generate.log");
        Child.start(command, Map.of(), log).awaitSuccess();
        Files.delete(log);
        return target;
    }

    /** Compiles the interceptor that adds the day to each row. */
    public static Path interceptor(Path classes) {
        String source = file("peers/flume/src/CollectDayInterceptor.java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source))
                .isZero();
        return classes;
    }
}
