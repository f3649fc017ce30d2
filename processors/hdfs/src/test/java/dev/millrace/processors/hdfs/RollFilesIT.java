package dev.millrace.processors.hdfs;

import static dev.millrace.processors.hdfs.Cluster.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Mishap;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ha.HAServiceProtocol.RequestSource;
import org.apache.hadoop.ha.HAServiceProtocol.StateChangeRequestInfo;
import org.apache.hadoop.ha.protocolPB.HAServiceProtocolClientSideTranslatorPB;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class RollFilesIT {
    private final Cluster secure = Cluster.secure();
    private final Cluster plain = Cluster.plain();
    private final String out = Cluster.fresh();

    @TempDir
    private Path data;

    @Test
    void resolvesABarePathThroughHadoopConfDirAndSaysSo() throws IOException {
        TestFlow flow = roll("directory: '" + out + "/${type}', default-fs: true, roll-size: 4 B");
        for (String type : List.of("car", "../up", "a:b", ".snapshot")) {
            flow.enqueue("in", "ab\ncd\nef\n".getBytes(UTF_8), Map.of("type", type));
        }
        flow.batch();

        assertThat(plain.texts(out).values()).containsExactly("ab\ncd\n", "ef\n");
        assertThat(flow.failed("it")).hasSize(3);
        assertThat(flow.log())
                .anyMatch(line ->
                        line.contains("has no scheme, and is " + plain.server.uri() + out + "/car, by fs.defaultFS"));
    }

    @ParameterizedTest
    @EnumSource(names = {"KILL", "FAULT"})
    void everyLineArrivesOnceAndInOrder(Mishap.Kind kind) {
        int steps = Mishap.atEveryStep(kind, kind == Mishap.Kind.KILL ? 2 : 5, mishap -> {
            String folder = out + "/" + mishap.name();
            String settings =
                    "directory: '" + Mishap.watched("hdfs://ns1" + folder) + "', roll-count: 4, " + secure.as("alice");
            TestFlow flow = Flows.around("RollFiles", settings, data.resolve(mishap.name()))
                    .start();
            flow.enqueue("in", "0\n1\n");
            mishap.await(() -> flow.counter("it", "events") == 2);
            mishap.endure(flow.enqueue("in", "2\n3\n4\n"));

            assertThat(String.join("", secure.texts(folder).values())).isEqualTo("0\n1\n2\n3\n4\n");
            assertThat(secure.texts(folder).keySet()).allMatch(name -> name.startsWith("part-"));
        });
        assertThat(steps).isGreaterThanOrEqualTo(10);
    }

    @Test
    void dataWaitsWhileHdfsIsDownAndAnOpenFileIsRecovered() throws IOException {
        try (TestFlow flow = roll("directory: " + plain.server.uri() + out).start()) {
            flow.enqueue("in", "before\n");
            until(() -> flow.counter("it", "events") == 1);
            assertThat(plain.files(out)).hasSize(1);
            plain.server.close();
            try {
                flow.enqueue("in", "during\n");
                until(() ->
                        Flows.problem(flow).contains("No NameNode of " + plain.server.uri() + " takes connections"));
            } finally {
                plain.restart();
            }
            flow.awaitIdle();
        }
        assertThat(plain.texts(out).values()).containsExactly("before\n", "during\n");
    }

    @Test
    void dataWaitsWhileTheQuotaIsUsedUp() throws IOException {
        var directory = new org.apache.hadoop.fs.Path(out);
        secure.restrict(out, "777");
        secure.client(out).setQuota(directory, HdfsConstants.QUOTA_DONT_SET, 1);
        try (TestFlow flow =
                roll("directory: hdfs://ns1" + out + ", " + secure.as("alice")).start()) {
            flow.enqueue("in", "a\n");
            assertThat(Flows.problem(flow)).contains("DiskSpace quota of " + out + " is exceeded");

            secure.client(out).setQuota(directory, HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
            flow.awaitIdle();
        }
        assertThat(secure.texts(out).values()).containsExactly("a\n");
    }

    @Test
    void writesOnThroughAFailoverAsAProxyUser() throws IOException {
        String folder = "hdfs://ns2" + out;
        try (TestFlow flow = roll("directory: " + folder + ", " + secure.as("alice", "proxy-user: carol"))
                .start()) {
            flow.enqueue("in", "before\n");
            until(() -> flow.counter("it", "events") == 1);
            failOver("ns2.nn1", "ns2.nn2");
            flow.enqueue("in", "after\n").awaitIdle();
        }
        assertThat(String.join("", secure.texts(folder).values())).isEqualTo("before\nafter\n");
        assertThat(secure.ownership(secure.files(folder).get(0).toString())).startsWith("carol:");
    }

    private void failOver(String from, String to) {
        Configuration settings = new Configuration(secure.settings);
        settings.set("hadoop.security.service.user.name.key", secure.kdc().principal("hdfs"));
        var request = new StateChangeRequestInfo(RequestSource.REQUEST_BY_USER);
        secure.call(() -> {
            try (var active = new HAServiceProtocolClientSideTranslatorPB(address(from), settings);
                    var standby = new HAServiceProtocolClientSideTranslatorPB(address(to), settings)) {
                active.transitionToStandby(request);
                standby.transitionToActive(request);
                return true;
            }
        });
    }

    private InetSocketAddress address(String nameNode) {
        return secure.settings.getSocketAddr("dfs.namenode.rpc-address." + nameNode, "", 0);
    }

    private TestFlow roll(String settings) {
        return Flows.around("RollFiles", settings, data);
    }
}
