package dev.millrace.acceptance.campaign;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.millrace.acceptance.Millrace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * Some jobs in one real process, under a series of faults. The data folder and the destinations each have a {@link
 * Disk}. The sources lie outside, so what was deleted there stays deleted through a power cut.
 */
final class Episode implements AutoCloseable {
    private static final int ROWS_IN_A_FEED = 400;
    private static final int FEEDS_WITHOUT_COMPLAINT = 60;
    private static final Pattern COMPLAINT = Pattern.compile("sources wait|Going back to what is durable|tried again");
    private static final Pattern RELOAD = Pattern.compile("Reloaded");

    enum Fault {
        KILL,
        POWER_CUT,
        FULL_DATA_DISK,
        /** The destination refuses every write that needs room. */
        DESTINATION_OUTAGE,
        LIVE_EDIT
    }

    private final Path folder;
    private final Millrace millrace;
    private final List<Job> jobs;
    private final Random random;
    private final Disk data;
    private final Disk out;
    private final List<Fault> complainedOf = new ArrayList<>();
    private Millrace.Running running;
    private int edition;
    private long rowsFed;

    Episode(Path folder, Millrace millrace, List<Job> jobs, Random random) throws IOException {
        this.folder = folder;
        this.millrace = millrace;
        this.jobs = jobs;
        this.random = random;
        this.data = new Disk(folder.resolve("data"));
        this.out = new Disk(folder.resolve("out"));
        writeFlow();
        running = start();
    }

    /** Waits until the flow moves data, and lets the fault strike amid more. */
    void suffer(Fault fault) throws Exception {
        awaitProgress();
        feedFor(random.nextInt(100));
        switch (fault) {
            case KILL -> {
                running.close();
                running = start();
            }
            case POWER_CUT -> {
                data.cutPower();
                out.cutPower();
                running.close();
                data.reboot();
                out.reboot();
                running = start();
            }
            case FULL_DATA_DISK -> starve(data, fault);
            case DESTINATION_OUTAGE -> starve(out, fault);
            case LIVE_EDIT -> edit();
        }
    }

    /** Lets the flow finish, and says what is wrong with the result. */
    List<String> audit() throws Exception {
        running.close();
        running = start("--until-idle");
        Millrace.Result last = running.awaitEnd();
        List<String> faults = new ArrayList<>();
        if (last.status() != 0) {
            faults.add("The last run failed: " + last);
        }
        for (int index = 0; index < jobs.size(); index++) {
            faults.addAll(Ledger.audit(jobs.get(index), rowsFed, outOf(index)));
        }
        return faults;
    }

    /** The full disks and outages that the node is known to have run into. */
    List<Fault> complainedOf() {
        return complainedOf;
    }

    long rowsFed() {
        return rowsFed * jobs.size();
    }

    @Override
    public void close() throws Exception {
        try (data;
                out) {
            running.close();
            for (Job job : jobs) {
                job.close();
            }
        }
    }

    void awaitProgress() throws Exception {
        running.awaitLog("Running");
        long before = delivered();
        int[] feeds = {0};
        running.awaitThat("more output", () -> {
            // Feeding on through a long back-off would only make the episode longer.
            if (feeds[0]++ < 20 || feeds[0] % 20 == 0) {
                feedFor(0);
            }
            return delivered() > before;
        });
    }

    /** Keeps the disk full until the node complains. It spaces out its complaints, so there may be none. */
    private void starve(Disk disk, Fault fault) throws Exception {
        long before = logged(COMPLAINT);
        disk.fill();
        for (int feeds = 0; feeds < FEEDS_WITHOUT_COMPLAINT && logged(COMPLAINT) == before; feeds++) {
            feedFor(0);
        }
        feedFor(100 + random.nextInt(200));
        if (logged(COMPLAINT) > before) {
            complainedOf.add(fault);
        }
        disk.makeRoom();
    }

    private void edit() throws IOException {
        long before = logged(RELOAD);
        edition++;
        writeFlow();
        running.awaitThat("the reload", () -> {
            feedFor(0);
            return logged(RELOAD) > before;
        });
    }

    private long logged(Pattern words) {
        return words.matcher(running.log()).results().count();
    }

    private void feedFor(int millis) throws Exception {
        long end = System.nanoTime() + Duration.ofMillis(millis).toNanos();
        do {
            for (Job job : jobs) {
                job.feed(rowsFed, rowsFed + ROWS_IN_A_FEED);
            }
            rowsFed += ROWS_IN_A_FEED;
            LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
        } while (System.nanoTime() < end);
    }

    private long delivered() {
        long bytes = 0;
        for (int index = 0; index < jobs.size(); index++) {
            bytes += Ledger.bytes(jobs.get(index), outOf(index));
        }
        return bytes;
    }

    private Path outOf(int job) {
        return out.root().resolve("job" + job);
    }

    private Millrace.Running start(String... options) {
        List<Object> command = new ArrayList<>(
                List.of("run", "flow.yaml", "--data", data.root().resolve("node"), "--no-web"));
        command.addAll(List.of(options));
        return millrace.start(command.toArray());
    }

    private void writeFlow() throws IOException {
        String yaml = Job.flowOf(jobs, this::outOf, edition);
        Files.move(Files.writeString(folder.resolve("draft"), yaml), folder.resolve("flow.yaml"), ATOMIC_MOVE);
    }
}
