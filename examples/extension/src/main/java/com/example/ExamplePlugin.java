package com.example;

import dev.millrace.api.Plugin;
import java.util.List;

/** {@code META-INF/services/dev.millrace.api.Plugin} names this class. */
public final class ExamplePlugin implements Plugin {
    @Override
    public List<Class<?>> components() {
        return List.of(SortByLength.class);
    }
}
