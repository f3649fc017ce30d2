package dev.millrace.acceptance.flume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.acceptance.Millrace;
import dev.millrace.acceptance.SharedInputs;
import dev.millrace.sandbox.Hdfs;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code spool.conf} and {@code smartcar.conf}, unchanged. The second names its broker, so the ports are the usual ones. */
final class SmartcarScenario {
    private static Site site;
    private static Hdfs hdfs;

    @TempDir
    Path folder;

    @BeforeAll
    static void startHdfs(@TempDir Path servers) throws IOException {
        site = Site.onUsualPorts(servers);
        hdfs = site.add(Hdfs.start(site));
    }

    @AfterAll
    static void stopServers() {
        site.close();
    }

    @Test
    void spoolConfLoadsHdfs() throws IOException {
        Path input = SharedInputs.generate("cars", 2_200_000, folder.resolve("car-batch-log/cars.txt"));
        List<String> rows = Files.readAllLines(input).stream()
                .filter(line -> line.matches("\\d{14}.*"))
                .toList();

        Millrace.Result result = agent("/spool")
                .env("CHANNEL", "memory")
                .run("run", SharedInputs.file("peers/flume/spool.conf"), "--extensions", interceptor(), "--until-idle");

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(withoutTheirDay("/spool").equals(rows)).isTrue();
    }

    @Test
    void smartcarConfDeliversEachLineOnceThroughTenKillsAndABrokerRestart() throws Exception {
        Kafka kafka = site.add(Kafka.start(site, "num.partitions=1"));
        Simulator simulator = new Simulator(
                folder.resolve("driver-realtime-log/SmartCarDriverInfo.log"), folder.resolve("car-batch-log"));

        new TwoLanes(agent("/smartcar"), kafka, "SmartCar-Topic", simulator)
                .survive(10, "run", SharedInputs.file("scenarios/flume/smartcar.conf"), "--extensions", interceptor());

        assertThat(withoutTheirDay("/smartcar")).isEqualTo(simulator.batchLines());
    }

    private Millrace agent(String root) {
        return Millrace.in(folder)
                .env("WORK_DIR", folder)
                .env("COLLECT_ROOT", hdfs.uri().resolve(root));
    }

    private Path interceptor() {
        return SharedInputs.interceptor(folder.resolve("classes"));
    }

    private static List<String> withoutTheirDay(String root) throws IOException {
        List<String> lines = TwoLanes.linesUnder(hdfs, root);
        assertThat(lines).allMatch(line -> line.matches(".*,\\d{8}"));
        return lines.stream()
                .map(line -> line.substring(0, line.lastIndexOf(',')))
                .toList();
    }
}
