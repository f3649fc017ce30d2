package dev.millrace.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.TimeUnit;

/** A folder that stands for a machine's root, in which the commands of a guide run. */
record Machine(Path root) {
    static final Path CHECKOUT = Path.of(System.getProperty("millrace.checkout"));
    static final String VERSION = System.getProperty("millrace.version");

    private static final String SERVICE_USER =
            System.getProperty("user.name").equals("root") ? "nobody" : System.getProperty("user.name");

    static Machine in(Path root) throws IOException {
        for (String folder : new String[] {"opt", "etc/systemd/system", "var/lib", "tools"}) {
            Files.createDirectories(root.resolve(folder));
        }
        try (InputStream script = Machine.class.getResourceAsStream("/systemctl")) {
            Files.copy(script, root.resolve("tools/systemctl"));
        }
        Files.writeString(root.resolve("tools/useradd"), "#!/bin/sh\n");
        for (String open : new String[] {"", "tools/systemctl", "tools/useradd"}) {
            Files.setPosixFilePermissions(root.resolve(open), PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        String archive = "millrace-" + VERSION + ".tar.gz";
        Files.createSymbolicLink(root.resolve(archive), CHECKOUT.resolve("distribution/target/" + archive));
        return new Machine(root);
    }

    /** Runs the first block of commands under a heading of a page. */
    String follow(String page, String heading) throws Exception {
        String text = Files.readString(CHECKOUT.resolve("docs").resolve(page));
        assertThat(text).contains("## " + heading);
        int start = text.indexOf("```sh\n", text.indexOf("## " + heading)) + "```sh\n".length();
        return run(text.substring(start, text.indexOf("```", start))
                .replace("-o millrace", "-o $SERVICE_USER")
                .replace("-g millrace", "-g $(id -g $SERVICE_USER)"));
    }

    /** Runs commands that must succeed, and gives their output. */
    String run(String commands) throws Exception {
        Path log = root.resolve("commands.log");
        ProcessBuilder builder = new ProcessBuilder(
                        "sh", "-ec", commands.replaceAll("(?m)(^| )/(opt|etc|var)\\b", "$1\\$ROOT/$2"))
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        var environment = builder.environment();
        environment.put("ROOT", root.toString());
        environment.put("PATH", root.resolve("tools") + ":" + System.getenv("PATH"));
        environment.put("SERVICE_USER", SERVICE_USER);
        environment.put("VERSION", VERSION);
        environment.put("NEW", "next");
        environment.put("MILLRACE", root.resolve("opt/millrace-" + VERSION).toString());
        environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        environment.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0)
                    .as("%s gave:%n%s", commands, Files.readString(log))
                    .isTrue();
            return Files.readString(log);
        } finally {
            process.destroyForcibly();
        }
    }
}
