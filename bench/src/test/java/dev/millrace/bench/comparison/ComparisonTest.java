package dev.millrace.bench.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the comparison's cases against what a real NiFi gave for them. {@code bench/run … nifi-processors} records that. */
final class ComparisonTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("millrace.checkout"));
    private static final Path FOLDER = CHECKOUT.resolve(Comparison.FOLDER);

    /** The cases that run SQL take seconds to start. */
    private static final String SLOW = "\\w*(Query|SQL|Database)\\w*:.*";

    private static String guide;
    private static Results nifi;
    private static Results ours;
    private static Results listed;

    static List<Case> cases() throws IOException {
        boolean all = Boolean.getBoolean("millrace.long") || Boolean.getBoolean("millrace.regenerate");
        return Case.readAll(FOLDER).stream()
                .filter(each -> all || !each.name().matches(SLOW))
                .toList();
    }

    @BeforeAll
    static void runAll(@TempDir Path scratch) throws IOException, InterruptedException {
        guide = Files.readString(CHECKOUT.resolve("docs/nifi-differences.md"));
        nifi = Results.read(FOLDER.resolve("nifi.json"));
        ours = MillraceRun.run(cases(), Case.readServices(FOLDER), nifi, scratch);
        if (Boolean.getBoolean("millrace.regenerate")) {
            ours.write(
                    FOLDER.resolve("differences.json"),
                    cases().stream().filter(each -> each.differs().isPresent()).toList());
        }
        listed = Results.read(FOLDER.resolve("differences.json"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void agreesWithNifiOrDiffersAsTheGuideSays(Case example) {
        assertThat(nifi.relationships(example)).as("what NiFi gave is recorded").isNotEmpty();
        example.without().forEach(attribute -> assertThat(guide).contains("`" + attribute + "`"));
        if (example.differs().isEmpty()) {
            assertThat(ours.comparable(example)).isEqualTo(nifi.comparable(example));
        } else {
            assertThat(ours.comparable(example))
                    .isNotEqualTo(nifi.comparable(example))
                    .isEqualTo(listed.comparable(example));
            assertThat(guide).contains(example.differs().get());
        }
    }
}
