package dev.millrace.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Processor;
import dev.millrace.api.Source;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.tidy.Tidy;
import dev.millrace.flow.yaml.YamlReader;
import dev.millrace.flow.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class TidyTest {
    private static Node.Fields read(String yaml) {
        return (Node.Fields) YamlReader.read("flow.yaml", yaml, new Problems()).orElseThrow();
    }

    private static String tidy(String yaml) {
        return YamlWriter.write(Tidy.flow(read(yaml), Fixtures.CATALOG));
    }

    @Test
    void leavesOutDefaultsHoweverTheyAreSpelled() {
        assertThat(tidy("""
                parameters: {wait: 1m}
                processors:
                  all: {type: Everything, flag: 'FALSE', mode: SKIP, pause: 60 sec, roll: {count: 10, idle: 1s}}
                  other: {type: Everything, pause: '#{wait}', big: 1}
                  emit: {type: Emit, every: 5s, penalty: 30 sec}
                  send:
                    type: Send
                    from: [{processor: emit, max-count: 10000}]
                    via: {type: Pool, url: u, port: 1}
                    retry: {times: 3}
                """)).isEqualTo("""
                parameters:
                  wait: 1m
                processors:
                  all: {type: Everything, roll: {idle: 1s}}
                  other: {type: Everything, pause: '#{wait}', big: 1}
                  emit: {type: Emit, every: 5s}
                  send: {type: Send, from: emit, via: {type: Pool, url: u}, retry: {}}
                """);
    }

    @Processor(oneNode = true)
    public record Lone(Settings settings) implements Source {
        public record Settings() {}

        @Override
        public Poll poll() {
            return Poll.DONE;
        }
    }

    @Test
    void leavesOutAPlacementThatTheTypeHasAnyway() {
        String others = """
                  spread: {type: Lone, run-on: every-node}
                  pinned: {type: Emit, run-on: one-node}
                """;
        Node.Fields flow = read("processors:\n  usual: {type: Lone, run-on: one-node}\n" + others);

        assertThat(YamlWriter.write(Tidy.flow(flow, Fixtures.CATALOG.with(Lone.class))))
                .isEqualTo("processors:\n  usual: {type: Lone}\n" + others);
    }

    @Test
    void makesOneTemplateOfGroupsThatDifferOnlyInValues() {
        String copy = """
                  %1$s logs:
                    processors:
                      emit: {type: Emit, text: /nas/%1$s/in}
                      send: {type: Send, from: emit, via: {type: Pool, url: db.%1$s}}
                """;
        String other = "  other: {processors: {emit: {type: Emit}}}\n";

        assertThat(tidy("groups:\n" + copy.formatted("billing") + other + copy.formatted("bills")))
                .isEqualTo("""
                        templates:
                          logs:
                            processors:
                              emit: {type: Emit, text: '/nas/#{text}/in'}
                              send: {type: Send, from: emit, via: {type: Pool, url: 'db.#{text}'}}
                        groups:
                          billing logs: {template: logs, parameters: {text: billing}}
                          other:
                            processors:
                              emit: {type: Emit}
                          bills logs: {template: logs, parameters: {text: bills}}
                        """);
    }

    @Test
    void aCopyThatKeepsADefaultOrUsesAParameterIsStillACopy() {
        assertThat(tidy("""
                parameters: {nas: /mnt}
                groups:
                  app 1: {processors: {emit: {type: Emit, text: '#{nas}/one/in'}}}
                  app 2: {processors: {emit: {type: Emit, disabled: true, text: '#{nas}/two/in'}}}
                """))
                .contains(
                        "emit: {type: Emit, text: '#{nas}/#{text}/in', disabled: '#{disabled}'}",
                        "app 1: {template: app, parameters: {text: one, disabled: false}}",
                        "app 2: {template: app, parameters: {text: two, disabled: true}}");
    }

    @Test
    void everyProcessorKeepsItsPathAndItsSettings() {
        Random random = new Random(7);
        List<String> pieces =
                List.of("a", "b", "/", "#", "{", "}", "#{own}", "#{text}", "##{", " ", "'", "😀", "😁", "\n");
        for (int round = 0; round < 200; round++) {
            List<String> paths = new ArrayList<>();
            Nodes.Builder groups = Nodes.fields(read("{}").location());
            for (String name : List.of("x", "y", "z")) {
                String[] texts = new String[3];
                for (int i = 0; i < texts.length; i++) {
                    texts[i] = random.ints(random.nextInt(4), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .reduce("", String::concat)
                            .replace("\n", "\\n");
                }
                groups.put(name, read("""
                        parameters: {own: %s}
                        processors: {one: {type: Emit, text: "%s"}, two: {type: Emit, text: "%s"}}
                        groups: {in: {parameters: {own: inner}, processors: {one: {type: Emit, text: "%s"}}}}
                        """.formatted(name, texts[0], texts[1], texts[2])));
                paths.addAll(List.of(name + "/one", name + "/two", name + "/in/one"));
            }
            String yaml = "parameters: {text: top}\n"
                    + YamlWriter.write(Nodes.fields(read("{}").location())
                            .put("groups", groups.build())
                            .build());
            LoadedFlow before = Fixtures.load(yaml);
            if (before.plan().isPresent()) {
                Plan after = Fixtures.plan(tidy(yaml));
                for (String path : paths) {
                    assertThat(Fixtures.create(after, path, Fixtures.Emit.class))
                            .as(yaml)
                            .isEqualTo(Fixtures.create(before.plan().get(), path, Fixtures.Emit.class));
                }
            }
        }
    }

    @Test
    void writesGivenParametersButNoSecret() {
        Node.Fields flow = read("""
                parameters: {dir: old, key: {secret: true}}
                groups: {g: {parameters: {dir: {}}}}
                """);

        String yaml =
                YamlWriter.write(Tidy.withParameters(flow, Map.of("dir", "new", "key", "hunter2", "g/dir", "#{x}")));

        assertThat(yaml).contains("dir: new", "key: {secret: true}", "dir: '##{x}'");
    }
}
