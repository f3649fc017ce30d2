package dev.millrace.server.flow;

import static dev.millrace.server.flow.Editing.edit;
import static dev.millrace.server.flow.Editing.remove;
import static dev.millrace.server.flow.Editing.rename;
import static dev.millrace.server.flow.Editing.replace;
import static dev.millrace.server.flow.Editing.save;
import static dev.millrace.server.flow.Editing.set;
import static dev.millrace.server.flow.Editing.undo;
import static dev.millrace.server.flow.Editing.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Service;
import dev.millrace.api.settings.Secret;
import dev.millrace.server.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every secret here has {@code hush} in it. */
final class FlowSecretsTest {
    private static final String FLOW = """
            parameters:
              marked: {default: hush1, secret: true}
              inner: hush2
              outer: "#{inner}"
              shared: &shared hush3
              user: visible
            services:
              plain:
                type: Vault
                # pin-password: hush4
                pin: hush5  # rotated in May
                url: jdbc:x://me:hush6@host/db?password=hush7&ssl=true
                options: {sasl.jaas.config: hush8, acks: all}
              linked: {type: Vault, pin: "#{outer}", inner: {type: Vault, pin: hush9}}
              aliased: {type: Vault, pin: *shared, url: "x?user=#{user}"}
            processors:
              make: {type: GenerateFlowFile, text: '********', disabled: true}
            """;

    @TempDir
    Path folder;

    @Service
    public static final class Vault {
        public record Settings(Secret pin, Optional<String> url, Map<String, String> options, Optional<Vault> inner) {}

        public Vault(Settings settings) {}
    }

    @Test
    void noSecretIsReturnedLoggedOrKept() throws IOException {
        List<String> seen = new ArrayList<>();
        try (TestNode node = TestNode.start(folder, FLOW, Vault.class)) {
            assertThat(view(node).text())
                    .contains("# rotated in May", "user: visible", "acks: all", "pin: \"#{outer}\"", "pin: *shared")
                    .contains("//me:********@host/db?password=********&ssl=true");
            seen.add(edit(node, 1, set("services.plain.pin", "hush10")).ok().toString());
            assertThat(edit(node, 1, set("services.plain.pin", "hush11")).refused(409))
                    .doesNotContain("hush");
            seen.add(edit(node, 1, set("services.plain.pin", "hush11")).text());
            seen.add(node.api()
                    .post("/flow/check", Map.of("base", 2, "edits", List.of(set("services.plain.pin", "hush12"))))
                    .text());
            seen.add(edit(node, 2, remove("services.linked"), remove("services.aliased"))
                    .ok()
                    .toString());
            assertThat(node.api().get("/flow/diff?from=1&to=2").ok().get("changes"))
                    .hasToString("""
                    [{"at":["services","plain","pin"],"before":"********","after":"********"}]""");
            Stream.of("", "/revisions", "/revisions/1", "/revisions/3", "/diff?from=0", "/diff?from=1")
                    .forEach(
                            path -> seen.add(node.api().get("/flow" + path).ok().toString()));
            seen.addAll(node.log());
        }
        try (Stream<Path> kept = Files.list(folder.resolve("data/flow/revisions"))) {
            for (Path file : kept.toList()) {
                seen.add(Files.readString(file));
            }
        }

        assertThat(seen).noneMatch(text -> text.contains("hush"));
        assertThat(folder.resolve("flow.yaml")).content().contains("pin: hush10  # rotated in May");
    }

    @Test
    void aMaskThatComesBackKeepsItsSecret() throws IOException {
        Path file = folder.resolve("flow.yaml");
        try (TestNode node = TestNode.start(folder, FLOW, Vault.class)) {
            replace(node, 1, view(node).text().replace("acks: all", "acks: one"))
                    .ok();
            String expected = FLOW.replace("acks: all", "acks: one");
            assertThat(file).hasContent(expected);

            assertThat(save(node, set("services.plain", view(node).definition().at("/services/plain")))
                            .revision())
                    .isEqualTo(2);
            save(node, remove("services.linked"));
            undo(node, 3).ok();
            assertThat(file).content().contains("pin: hush9");
            save(node, rename("services.plain", "other"));
            assertThat(file).content().contains("  other:\n", "pin: hush5");

            assertThat(edit(node, 5, set("services.other.url", "jdbc:x://elsewhere?password=********"))
                            .refused(422))
                    .contains("Type the whole value again");
            save(node, remove("services.linked"));
        }
        try (TestNode node = TestNode.start(folder, Files.readString(file), Vault.class)) {
            assertThat(view(node).text()).doesNotContain("hush");
            assertThat(undo(node, 6).refused(422)).contains("'services.linked.inner.pin' holds a mask");
            node.api().post("/flow/revisions/6/restore", "{}").ok();
            assertThat(file).content().contains("pin: hush5");
        }
    }
}
