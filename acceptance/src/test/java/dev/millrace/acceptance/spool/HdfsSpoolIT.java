package dev.millrace.acceptance.spool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Hdfs;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The spool job into a real NameNode and DataNode. */
final class HdfsSpoolIT {
    private static Site site;
    private static Hdfs hdfs;

    @TempDir
    Path folder;

    @BeforeAll
    static void startHdfs(@TempDir Path servers) throws IOException {
        site = Site.onFreePorts(servers);
        hdfs = site.add(Hdfs.start(site));
    }

    @AfterAll
    static void stopHdfs() {
        site.close();
    }

    @Test
    void everyRowArrivesOnceThroughSigkill() throws IOException {
        KillIT.killAndRecover(folder, new SpoolJob(folder, hdfs.uri().resolve("/killed")), Millrace.LONG ? 5 : 2);
    }

    @Test
    @Tag("long")
    void aFlumePathWithNoSchemeGoesToTheDefaultFileSystem() throws IOException {
        SpoolJob job = new SpoolJob(folder, hdfs.uri().resolve("/from-flume"));
        job.drop(30_000);
        Files.writeString(folder.resolve("agent.conf"), """
                a.sources = in
                a.channels = c
                a.sinks = out
                a.sources.in.type = spooldir
                a.sources.in.channels = c
                a.sources.in.spoolDir = ${env:WORK}/car-batch-log
                a.sources.in.deletePolicy = immediate
                a.sources.in.interceptors = time kind rows day
                a.sources.in.interceptors.time.type = timestamp
                a.sources.in.interceptors.kind.type = static
                a.sources.in.interceptors.kind.key = kind
                a.sources.in.interceptors.kind.value = car-batch-log
                a.sources.in.interceptors.rows.type = regex_filter
                a.sources.in.interceptors.rows.regex = ^[0-9]{14}
                a.sources.in.interceptors.day.type = search_replace
                a.sources.in.interceptors.day.searchPattern = $
                a.sources.in.interceptors.day.replaceString = ,20260101
                a.channels.c.type = memory
                a.sinks.out.type = hdfs
                a.sinks.out.channel = c
                a.sinks.out.hdfs.path = /from-flume/%{kind}/wrk_date=%Y%m%d
                a.sinks.out.hdfs.filePrefix = %{kind}
                a.sinks.out.hdfs.fileSuffix = .log
                a.sinks.out.hdfs.fileType = DataStream
                a.sinks.out.hdfs.rollCount = 20000
                a.sinks.out.hdfs.rollSize = 0
                a.sinks.out.hdfs.rollInterval = 0
                """);

        Millrace.Result result = Millrace.in(folder)
                .env("WORK", folder)
                .env("HADOOP_CONF_DIR", hdfs.configuration())
                .run("run", "agent.conf", "--until-idle");

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(result.out()).contains(hdfs.uri().resolve("/from-flume").toString());
        job.assertEveryRowArrivedOnceAndInOrder();
        assertThat(job.files())
                .extracting(FileStatus::getLen)
                .containsExactly(20_000L * SpoolJob.OUTPUT_ROW_BYTES, 10_000L * SpoolJob.OUTPUT_ROW_BYTES);
    }
}
