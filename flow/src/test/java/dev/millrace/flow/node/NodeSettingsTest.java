package dev.millrace.flow.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Secret;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.reference.SettingsPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class NodeSettingsTest {
    record General(
            @Doc("Threads.") @Default("2") @Min("1") @AtStart
            int cores) {}

    record Archive(
            @Default("1h") Duration maxAge, @Default("true") boolean enabled) {}

    record Login(String user, Secret password) {}

    record Store(
            @Default("{}") Archive archive,
            List<String> indexed,
            Map<String, Secret> headers,
            @Default("x") String label,
            Optional<Login> login) {}

    private static final List<Section> SECTIONS =
            List.of(new Section("", General.class), new Section("store", Store.class));

    @TempDir
    Path folder;

    private final Problems problems = new Problems();

    @Test
    void theCommandLineWinsOverAChangeAndAChangeOverAFile() throws IOException {
        String file = "cores: 3\nstore:\n  archive.max-age: 2h\n  indexed: a, b\nstore.label: file\n";
        load(file, Map.of()).change(Map.of("store.archive.max-age", Optional.of("3h"), "cores", Optional.of("4")));

        NodeSettings settings = load(file, Map.of("cores", "5"));

        assertThat(settings.get(General.class).cores()).isEqualTo(5);
        assertThat(settings.get(Store.class))
                .isEqualTo(new Store(
                        new Archive(Duration.ofHours(3), true), List.of("a", "b"), Map.of(), "file", Optional.empty()));
        assertThat(problems.sorted())
                .singleElement()
                .asString()
                .contains("node.yaml:3:20: warning: 'store.archive.max-age' was changed on the running node");

        settings.change(Map.of("store.archive.max-age", Optional.empty()));
        assertThat(settings.get(Store.class).archive().maxAge()).isEqualTo(Duration.ofHours(2));
    }

    @Test
    void reportsEveryFaultWithItsPlace() {
        assertThatThrownBy(() -> load(
                        "store:\n  archive: {max-ag: 1h, enabled: maybe}\n  login.password=hunter2: x\n",
                        Map.of("cors", "2", "max-age", "1h", "store.archive", "off", "cores", "0")))
                .isInstanceOf(InvalidSettingsException.class)
                .hasMessageContainingAll(
                        "node.yaml:2:13: error: There is no setting 'store.archive.max-ag'. Did you mean 'store.archive.max-age'?",
                        "node.yaml:2:34: error: 'enabled' must be 'true' or 'false'",
                        "between 'store.login.password' and its value",
                        "--set has no setting 'cors'. Did you mean 'cores'?",
                        "--set has no setting 'max-age'. Did you mean 'store.archive.max-age'?",
                        "It is a group of settings: 'store.archive.max-age', 'store.archive.enabled'.",
                        "--set cores: 'cores' must be at least 1, but is '0'.")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aChangeIsWholeOrNothing() throws IOException {
        NodeSettings settings = load("", Map.of());
        List<String> seen = new ArrayList<>();
        settings.onChange(Store.class, now -> seen.add(now.label()));
        settings.onChange(Store.class, now -> {
            if (now.label().equals("refused")) {
                throw new IllegalStateException("no");
            }
        });

        assertThatThrownBy(() ->
                        settings.change(Map.of("store.label", Optional.of("y"), "store.login.user", Optional.of("me"))))
                .hasMessageContaining("needs the setting 'password'");
        assertThatThrownBy(() -> settings.change(Map.of("store.label", Optional.of("refused"))))
                .hasMessage("no");

        assertThat(seen).containsExactly("refused", "x");
        assertThat(settings.get(Store.class).label()).isEqualTo("x");
        assertThat(folder.resolve("saved.yaml")).doesNotExist();
    }

    @Test
    void whatANodeCannotChangeWaitsForTheNextStart() throws IOException {
        NodeSettings settings = load("", Map.of("cores", "3"));

        assertThat(settings.change(Map.of("cores", Optional.of("8"))))
                .containsExactly(
                        "'cores' takes effect at the next start.",
                        "'cores' is also on the command line, which wins at the next start.");

        assertThat(settings.get(General.class).cores()).isEqualTo(3);
        assertThat(load("", Map.of()).get(General.class).cores()).isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " a: b ", "#{x}", "##{x}", "[1", "{env}", "'\"\\", "줄\n바꿈", "null", "*a # b"})
    void textSurvivesBeingSaved(String text) throws IOException {
        load("", Map.of())
                .change(Map.of(
                        "store.label", Optional.of(text),
                        "store.login.user", Optional.of("me"),
                        "store.login.password", Optional.of(text)));

        Store store = load("", Map.of()).get(Store.class);

        assertThat(store.label()).isEqualTo(text);
        assertThat(store.login().orElseThrow().password().reveal()).isEqualTo(text);
    }

    @Test
    void aListReadsBackFromItsText() {
        Given list = NodeSettings.of(SECTIONS, Map.of("store.indexed", "[a, 'b, c', 'd\"']"))
                .given()
                .get("store.indexed");

        assertThat(NodeSettings.of(SECTIONS, Map.of("store.indexed", list.text()))
                        .get(Store.class)
                        .indexed())
                .containsExactly("a", "b, c", "d\"");
    }

    @Test
    void aSecretMayStayInAFileOfItsOwn() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "hunter2\n");
        NodeSettings settings = load("store.login: {user: me, password: {file: " + secret + "}}", Map.of());

        settings.change(Map.of("store.headers", Optional.of("{X-Key: {file: " + secret + "}}")));

        assertThat(settings.get(Store.class).login().orElseThrow().password().reveal())
                .isEqualTo("hunter2");
        assertThat(settings.get(Store.class).headers().get("X-Key").reveal()).isEqualTo("hunter2");
        assertThat(folder.resolve("saved.yaml")).content().doesNotContain("hunter2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("saved.yaml"))))
                .isEqualTo("rw-------");
        assertThat(settings.keys().stream().filter(Key::isSecret).map(Key::name))
                .containsExactly("store.headers", "store.login.password");
        assertThatThrownBy(() -> settings.change(Map.of("store.login.password", Optional.of("{env: NOT_SET_HERE}"))))
                .hasMessageContaining("The environment variable NOT_SET_HERE is not set.");
    }

    @Test
    void theReferenceListsEachKey() {
        assertThat(SettingsPage.text(NodeSettings.of(SECTIONS, Map.of())))
                .contains(
                        "| `cores` | whole number, at least 1 | `2` | Threads. A change waits for the next start. |",
                        "## `store`",
                        "| `store.login.password` | secret | required |");
    }

    private NodeSettings load(String file, Map<String, String> commandLine) throws IOException {
        return new SettingsReader(SECTIONS, problems)
                .file(Files.writeString(folder.resolve("node.yaml"), file))
                .savedIn(folder.resolve("saved.yaml"))
                .commandLine(commandLine)
                .bind();
    }
}
