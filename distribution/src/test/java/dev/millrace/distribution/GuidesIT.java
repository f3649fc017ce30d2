package dev.millrace.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The archive, installed and used by the very commands that its guides give. */
final class GuidesIT {
    private static final String INSTALL = "install.md";
    private static final String MODULES_OF_ANY_JRE = "java.se,jdk.httpserver,jdk.management,jdk.unsupported,jdk.zipfs";
    private static final boolean LONG = Boolean.getBoolean("millrace.long");

    @TempDir
    static Path root;

    private static Machine machine;

    @BeforeAll
    static void install() throws Exception {
        machine = Machine.in(root);
        assertThat(machine.follow(INSTALL, "As a service")).contains("Millrace " + Machine.VERSION);
    }

    @AfterAll
    static void stop() throws Exception {
        machine.run("systemctl stop millrace");
    }

    /** The newest Java here, and in the long form also the one that runs the tests. */
    static Stream<Path> javas() throws IOException {
        Path own = Path.of(System.getProperty("java.home"));
        try (Stream<Path> siblings = Files.list(own.getParent())) {
            Path newest = siblings.filter(home -> Files.exists(home.resolve("release")))
                    .max(Comparator.comparing(GuidesIT::version))
                    .orElse(own);
            return LONG ? Stream.of(own, newest) : Stream.of(newest);
        }
    }

    @ParameterizedTest
    @MethodSource("javas")
    void runsTheThreeJobsOfTheDemoWithNoToolButJava(Path java, @TempDir Path folder) throws Exception {
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("bin")).resolve("java"), java.resolve("bin/java"));

        String output = machine.run("""
                export JAVA_HOME=%1$s JAVA_OPTS="$JAVA_OPTS --limit-modules %2$s"
                $MILLRACE/bin/millrace demo --no-web --data %1$s/demo
                """.formatted(folder, MODULES_OF_ANY_JRE));

        assertThat(output).contains(".log: ", ".parquet: ", "Wrote 1,000 rows to the table");
    }

    @Test
    void theServiceServesTheCanvas() throws Exception {
        assumeTrue(Files.exists(Machine.CHECKOUT.resolve("ui/target/canvas")), "The canvas needs Node.");
        machine.run("systemctl stop millrace; systemctl start millrace");
        Path address = root.resolve("var/lib/millrace/data/address");
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(address));

        try (InputStream page =
                URI.create(Files.readString(address).strip()).toURL().openStream()) {
            assertThat(page).asString(UTF_8).contains("<script type=\"module\"");
        }
    }

    @Test
    void namesTheLicencesOfWhatItBundles() throws Exception {
        assertThat(machine.run("cat $MILLRACE/NOTICE $MILLRACE/THIRD-PARTY.txt"))
                .contains("org.rocksdb:rocksdbjni", "org.apache.kafka:kafka-clients")
                .doesNotContain("junit", "Unknown license");
    }

    @Test
    void buildsAndLoadsAUsersOwnProcessor() throws Exception {
        machine.follow("writing-processors.md", "Building and loading it");

        assertThat(machine.run("cat sort-by-length/out/short/*")).isEqualTo("short\n");
        assertThat(machine.run("cat sort-by-length/out/long/*")).isEqualTo("rather long\n");
    }

    @Test
    @Tag("long")
    void keepsFullQueuesThroughAnUpgradeGoingBackAndARestore() throws Exception {
        Path home = root.resolve("var/lib/millrace");
        List<String> rows =
                IntStream.range(0, 50_000).mapToObj("%014d"::formatted).toList();
        machine.run("""
                systemctl stop millrace
                echo '    disabled: true' >> /var/lib/millrace/flow.yaml
                systemctl start millrace
                """);
        Path input = Files.move(Files.write(home.resolve("draft"), rows), home.resolve("car-batch-log/cars.txt"));
        await().atMost(Duration.ofMinutes(2)).until(() -> Files.notExists(input));

        machine.follow(INSTALL, "Backing up");
        assertThat(machine.run("stat -c %a millrace-backup.tar.gz millrace-settings.tar.gz"))
                .isEqualTo("600\n600\n");
        // The next release is this one under another name. Its archive adds nothing to what is linked here.
        machine.run("cp -al $MILLRACE /opt/millrace-next; tar -czf millrace-next.tar.gz -T /dev/null");
        machine.follow(INSTALL, "Upgrading");
        machine.follow(INSTALL, "Going back");
        assertThat(deliverQueued()).isEqualTo(rows);

        machine.run("rm -r /var/lib/millrace/collect /etc/millrace");
        machine.follow(INSTALL, "Restoring");
        assertThat(deliverQueued()).isEqualTo(rows);
    }

    private static List<String> deliverQueued() throws Exception {
        return machine.run("""
                        sed -i '/disabled/d' /var/lib/millrace/flow.yaml
                        until [ "$(cat /var/lib/millrace/collect/*/*/.??* 2>/dev/null | wc -l)" -ge 50000 ]; do sleep 0.1; done
                        systemctl stop millrace
                        cut -d, -f1 /var/lib/millrace/collect/*/*/*.log
                        """).lines().toList();
    }

    private static Runtime.Version version(Path home) {
        try {
            return Runtime.Version.parse(
                    Files.readString(home.resolve("release")).replaceAll("(?s).*JAVA_VERSION=\"(\\d+).*", "$1"));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
