package dev.millrace.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.store.Attributes;
import dev.millrace.engine.store.Item;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;

final class AttributesTest {
    @Test
    void behavesAsASortedMapThroughAnyChanges() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Map<String, String> model = new TreeMap<>();
            Item item = new Item(new UUID(0, 0), new UUID(0, 0), 0, 0, Map.of(), null);
            for (int step = 0; step < 4; step++) {
                Map<String, String> changes = new HashMap<>();
                for (int left = random.nextInt(round / 4 + 2); left > 0; left--) {
                    changes.put(name(random), name(random));
                }
                model.putAll(changes);
                item = item.with(changes);

                Map<String, String> actual = item.attributes();
                assertThat(actual.entrySet()).containsExactlyElementsOf(model.entrySet());
                assertThat(actual)
                        .isEqualTo(model)
                        .isEqualTo(Attributes.copyOf(new HashMap<>(model)))
                        .hasSameHashCodeAs(model);
                for (int probe = 0; probe < 10; probe++) {
                    Map.Entry<String, String> entry = Map.entry(name(random), name(random));
                    assertThat(actual.get(entry.getKey())).isEqualTo(model.get(entry.getKey()));
                    assertThat(actual.entrySet().contains(entry))
                            .isEqualTo(model.entrySet().contains(entry));
                }
            }
        }
    }

    @Test
    void refusesChangesAndMissingValues() {
        Attributes attributes = Attributes.copyOf(Map.of("a", "1"));

        assertThatThrownBy(() -> attributes.put("b", "2")).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> attributes.remove("a")).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> Attributes.copyOf(Collections.singletonMap("a", null)))
                .hasMessage("The attribute 'a' has no value.");
    }

    private static String name(Random random) {
        return Integer.toString(random.nextInt(80), 7);
    }
}
