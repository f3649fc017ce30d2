package dev.millrace.cluster;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.node.PrivateFile;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Properties;

/** What a data folder knows of its place in a cluster. It ties the folder to the first cluster that it joins. */
final class Enrolment {
    private static final int ID_BYTES = 6;

    private final Path file;
    private final Properties kept = new Properties();

    Enrolment(Path data) throws IOException {
        this.file = data.resolve("cluster/identity.properties");
        if (Files.exists(file)) {
            kept.load(new StringReader(Files.readString(file)));
            if (!kept.getProperty("id", "").matches("[0-9a-f]{12}")) {
                throw new RefusedException(file + " is damaged. Restore it, or delete it to join as a new node.");
            }
        } else {
            byte[] random = new byte[ID_BYTES];
            new SecureRandom().nextBytes(random);
            kept.setProperty("id", HexFormat.of().formatHex(random));
        }
    }

    NodeIdentity identity(Optional<String> name) {
        String id = kept.getProperty("id");
        return new NodeIdentity(id, name.orElseGet(() -> host() + "-" + id.substring(0, 4)));
    }

    boolean hasJoined() {
        return kept.containsKey("kafka");
    }

    /** Refuses another cluster's name. */
    void requireName(String cluster) {
        if (hasJoined() && !cluster.equals(kept.getProperty("cluster"))) {
            throw foreign("the cluster '" + kept.getProperty("cluster") + "', and 'cluster.name' is '" + cluster + "'");
        }
    }

    /** Notes the cluster at the first join, and refuses other brokers than those afterwards. */
    void join(String cluster, String kafkaId) throws IOException {
        if (!hasJoined()) {
            kept.setProperty("cluster", cluster);
            kept.setProperty("kafka", kafkaId);
            StringWriter text = new StringWriter();
            kept.store(text, "Who this node is, and the cluster that its data belongs to.");
            PrivateFile.write(file, text.toString());
        } else if (!kafkaId.equals(kept.getProperty("kafka"))) {
            throw foreign("a cluster on the Kafka with the id " + kept.getProperty("kafka")
                    + ", and these brokers have the id " + kafkaId);
        }
    }

    private RefusedException foreign(String difference) {
        return new RefusedException("This data folder belongs to " + difference
                + ". Correct the setting. To move the node on purpose, drain it and delete " + file.getParent() + ".");
    }

    private static String host() {
        try {
            return InetAddress.getLocalHost().getHostName().replaceFirst("\\..*", "");
        } catch (UnknownHostException e) {
            return "node";
        }
    }
}
