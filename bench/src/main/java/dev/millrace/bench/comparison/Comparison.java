package dev.millrace.bench.comparison;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gives the same inputs to NiFi's processors and to Millrace's, records what NiFi gives, and prints where they differ. */
public final class Comparison {
    /** The cases and what is recorded of them, from the top of the checkout. */
    static final String FOLDER = "bench/src/test/resources/comparison";

    private Comparison() {}

    /**
     * @param kit the folder with {@code nifi.py}
     * @return whether exactly those cases differ that say so
     */
    public static boolean run(Path checkout, Path kit, Path home, Path scratch)
            throws IOException, InterruptedException {
        Path folder = checkout.resolve(FOLDER);
        List<Case> cases = Case.readAll(folder);
        Map<String, Case.Part> services = Case.readServices(folder);
        Results nifi;
        try (Echo echo = new Echo();
                NifiApi api = new NifiApi(folder.resolve("peer/start.py"), kit, home, scratch)) {
            nifi = new NifiRun(api, echo.url(), home.resolve("drivers"))
                    .run(cases, services, scratch.resolve("nifi-files"));
            nifi.write(folder.resolve("nifi.json"), cases);
        }
        Results ours = MillraceRun.run(cases, services, nifi, scratch);
        boolean asListed = true;
        for (Case each : cases) {
            boolean agree = nifi.comparable(each).equals(ours.comparable(each));
            if (agree == each.differs().isPresent()) {
                asListed = false;
                System.out.printf(
                        "  %s %s%n    NiFi:     %s%n    Millrace: %s%n",
                        each,
                        agree ? "agrees, though it is listed" : "differs",
                        nifi.comparable(each),
                        ours.comparable(each));
            }
        }
        long agreeing = cases.stream()
                .filter(each -> nifi.comparable(each).equals(ours.comparable(each)))
                .count();
        System.out.printf("  %d cases: %d agree, %d differ%n", cases.size(), agreeing, cases.size() - agreeing);
        return asListed;
    }
}
