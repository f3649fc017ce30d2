package dev.millrace.cli.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.node.SettingsReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class NifiPropertiesTest {
    @TempDir
    Path folder;

    private final Problems problems = new Problems();

    @Test
    void takesStorageAndProxyKeys() throws IOException {
        NodeSettings settings = read("\uFEFF" + """
                nifi.content.repository.archive.enabled=false
                # A comment
                nifi.content.repository.archive.max.retention.period = 12 hours\s
                nifi.content.repository.archive.max.usage.percentage=50%
                nifi.provenance.repository.max.storage.time=24 hours
                nifi.provenance.repository.max.storage.size=10 GB
                nifi.provenance.repository.indexed.attributes=customer, \\
                    table
                nifi.flowfile.repository.directory=/data1/flowfile_repository
                nifi.content.repository.directory.default=/data2/content_repository/
                nifi.content.repository.directory.second=/data4/내용, more
                nifi.provenance.repository.directory.default=/data3/provenance_repository
                nifi.web.proxy.host=nifi.example.com:443,nifi.example.com
                nifi.web.proxy.context.path=/nifi
                org.apache.nifi.bootstrap.config.log.dir=/var/log/nifi
                """.replace("\n", "\r\n"));

        Map<String, String> taken = new TreeMap<>();
        settings.given().forEach((key, value) -> taken.put(key, value.text()));
        assertThat(taken.entrySet())
                .map(Object::toString)
                .containsExactly(
                        "logs.folder=/var/log/nifi",
                        "storage.archive.enabled=false",
                        "storage.archive.max-age=12 hours",
                        "storage.archive.max-disk-usage=50%",
                        "storage.folders.content=[/data2/content_repository, \"/data4/내용, more\"]",
                        "storage.folders.provenance=/data3/provenance_repository",
                        "storage.folders.queues=/data1/flowfile_repository",
                        "storage.provenance.indexed-attributes=[customer, table]",
                        "storage.provenance.max-age=24 hours",
                        "storage.provenance.max-size=10 GB",
                        "web.proxy.hosts=[\"nifi.example.com:443\", nifi.example.com]",
                        "web.proxy.prefix=/nifi");
        assertThat(problems.sorted()).isEmpty();
    }

    @Test
    void notesWhatHasNoEffectAndShowsNoValue() throws IOException {
        NodeSettings settings = read("""
                nifi.content.claim.max.appendable.size=1 MB
                nifi.cluster.load.balance.port=6342
                nifi.flowfile.repository.directory=./flowfile_repository
                nifi.provenance.repository.indexed.attributes=
                nifi.security.keystorePasswd=hunter2
                nifi.security.keyPasswd=hunter2
                hunter2 alone on a line
                """);

        assertThat(settings.given()).isEmpty();
        assertThat(problems.sorted().toString())
                .contains(
                        ":1:1: note: 'nifi.content.claim.max.appendable.size' has no effect: segments",
                        ":2:1: note: 'nifi.cluster.load.balance.port' has no effect",
                        ":3:1: note: 'nifi.flowfile.repository.directory' has no effect: it is a path inside NiFi's",
                        "Its other keys (3) have no effect")
                .doesNotContain("hunter2");
    }

    @Test
    void keepsOutOfAContentRepositoryThatNifiWouldClear() throws IOException {
        Path repository = Files.createDirectories(folder.resolve("content/0")).getParent();

        NodeSettings settings = read("nifi.content.repository.directory.default=" + repository);

        assertThat(settings.get(StorageSettings.class).folders().content())
                .containsExactly(folder.resolve("content-millrace"));
        assertThat(problems.sorted()).singleElement().asString().contains("warning", "is NiFi's");
    }

    @Test
    void aBadValueHasItsLine() {
        assertThatThrownBy(() -> read("\nnifi.provenance.repository.max.storage.time=24"))
                .hasMessageContainingAll("nifi.properties:2:1: error:", "needs a unit, but is '24'");
    }

    @Test
    void aFileInAnotherEncodingIsNotTakenForAnEmptyOne() throws IOException {
        Path file = Files.writeString(folder.resolve("wide.properties"), "nifi.web.proxy.host=a", UTF_16);

        assertThatThrownBy(() -> NodeSettingsLoader.load(List.of(file), folder, Map.of()))
                .hasMessageContaining("Save a nifi.properties as UTF-8");
    }

    private NodeSettings read(String text) throws IOException {
        SettingsReader reader = new SettingsReader(Sections.ALL, problems);
        new NifiProperties(Files.writeString(folder.resolve("nifi.properties"), text), reader, problems).read();
        return reader.bind();
    }
}
