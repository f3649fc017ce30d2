package dev.millrace.processors.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.sandbox.Hdfs;
import dev.millrace.sandbox.Kdc;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.awaitility.Awaitility;

/** A sandbox HDFS that all tests share, as its superuser sees it through Hadoop's own client. */
final class Cluster {
    private static final AtomicInteger FOLDERS = new AtomicInteger();
    private static Cluster secure;
    private static Cluster plain;

    final Hdfs server;
    final Configuration settings = new Configuration();

    private final Map<String, DistributedFileSystem> clients = new HashMap<>();
    private volatile UserGroupInformation superuser;

    private Cluster(Hdfs server) throws IOException {
        this.server = server;
        settings.addResource(new Path(server.configuration() + "/core-site.xml"));
        settings.addResource(new Path(server.configuration() + "/hdfs-site.xml"));
        settings.set("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "5");
        settings.set("dfs.client.block.write.locateFollowingBlock.retries", "13");
        settings.set("ipc.client.fallback-to-simple-auth-allowed", "true");
        settings.set("fs.permissions.umask-mode", "000");
        superuser = logIn();
    }

    /** Two Kerberised nameservices, each with a standby. */
    static synchronized Cluster secure() {
        if (secure == null) {
            secure = unchecked(() -> new Cluster(start(Hdfs::startSecure)));
        }
        return secure;
    }

    /** One NameNode, whose settings are in {@code HADOOP_CONF_DIR}. */
    static synchronized Cluster plain() {
        if (plain == null) {
            // The JDK reads its Kerberos settings once, and Hadoop's first use makes it do so.
            secure();
            plain = unchecked(() -> {
                Hdfs server = start(Hdfs::start);
                var folder = Files.createDirectories(java.nio.file.Path.of(System.getenv("HADOOP_CONF_DIR")));
                for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
                    Files.write(
                            folder.resolve(name),
                            Files.readAllBytes(server.configuration().resolve(name)));
                }
                return new Cluster(server);
            });
        }
        return plain;
    }

    /** A path that no other test uses, and that does not exist yet. */
    static String fresh() {
        return "/test" + FOLDERS.incrementAndGet();
    }

    static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(3))
                .until(condition);
    }

    Kdc kdc() {
        return server.kdc().orElseThrow();
    }

    /** The setting {@code hadoop} for a user of the secure cluster, with further keys. */
    String as(String user, String... more) {
        return "hadoop: {resources: '%s', kerberos: {type: KerberosLogin, principal: %s, keytab: '%s'}, %s}"
                .formatted(server.configuration(), kdc().principal(user), kdc().keytab(user), String.join(", ", more));
    }

    <T> T call(PrivilegedExceptionAction<T> action) {
        return unchecked(() -> superuser.doAs(action));
    }

    synchronized DistributedFileSystem client(String address) {
        var uri = new Path(address).makeQualified(server.uri(), new Path("/")).toUri();
        return clients.computeIfAbsent(
                uri.getAuthority(), name -> call(() -> (DistributedFileSystem) FileSystem.newInstance(uri, settings)));
    }

    /**
     * Restarts the servers. Hadoop keeps a connection for each login, and does not notice that an idle one has ended, so
     * the next call on it would fail. The clients therefore start again with a new login.
     */
    synchronized void restart() throws IOException {
        server.restart();
        for (DistributedFileSystem client : clients.values()) {
            client.close();
        }
        clients.clear();
        superuser = logIn();
    }

    /** Writes a file that anyone may change, in directories of the same kind. */
    void write(String address, byte[] bytes) throws IOException {
        try (OutputStream out = create(address)) {
            out.write(bytes);
        }
    }

    void write(String address, String text) throws IOException {
        write(address, text.getBytes(UTF_8));
    }

    OutputStream create(String address) throws IOException {
        client(address).mkdirs(new Path(address).getParent());
        return client(address).create(new Path(address));
    }

    void restrict(String address, String permissions) throws IOException {
        client(address).mkdirs(new Path(address));
        client(address).setPermission(new Path(address), new FsPermission(permissions));
    }

    FileStatus status(String address) throws IOException {
        return client(address).getFileStatus(new Path(address));
    }

    /** Such as {@code alice:etl rw-r-----}. */
    String ownership(String address) throws IOException {
        FileStatus status = status(address);
        return status.getOwner() + ":" + status.getGroup() + " " + status.getPermission();
    }

    /** Every file below a directory, hidden ones too, in the order of their paths. */
    List<Path> files(String address) throws IOException {
        List<Path> files = new ArrayList<>();
        if (client(address).exists(new Path(address))) {
            for (var all = client(address).listFiles(new Path(address), true); all.hasNext(); ) {
                files.add(all.next().getPath());
            }
        }
        return files.stream().sorted().toList();
    }

    /** The text of each of those files, by its path below the directory. */
    Map<String, String> texts(String address) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        int root = new Path(address).toUri().getPath().length() + 1;
        for (Path file : files(address)) {
            try (InputStream in = client(address).open(file)) {
                texts.put(file.toUri().getPath().substring(root), new String(in.readAllBytes(), UTF_8));
            }
        }
        return texts;
    }

    private UserGroupInformation logIn() throws IOException {
        if (server.kdc().isEmpty()) {
            return UserGroupInformation.createRemoteUser(System.getProperty("user.name"));
        }
        kdc().useInThisJvm();
        UserGroupInformation.setConfiguration(settings);
        return UserGroupInformation.loginUserFromKeytabAndReturnUGI(
                kdc().principal("hdfs"), kdc().keytab("hdfs").toString());
    }

    private static Hdfs start(Starter starter) throws IOException {
        Site site = Site.onFreePorts(Files.createTempDirectory(java.nio.file.Path.of("target"), "sandbox"));
        Runtime.getRuntime().addShutdownHook(new Thread(site::close));
        return site.add(starter.start(site));
    }

    private static <T> T unchecked(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception e) {
            throw new UncheckedIOException(new IOException(e));
        }
    }

    private interface Starter {
        Hdfs start(Site site) throws IOException;
    }
}
