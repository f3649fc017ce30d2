package com.example;

import dev.millrace.api.LineStep;
import dev.millrace.api.LineWriter;
import dev.millrace.api.Lines;
import dev.millrace.api.Processor;
import dev.millrace.api.Routes;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;

@Processor(relationships = {"short", "long"})
@Doc("Sorts lines by their length. A crash loses and repeats nothing.")
public final class SortByLength implements LineStep {
    public record Settings(@Doc("The longest line that is short.") @Default("1 KB") DataSize limit) {}

    private final long limit;

    public SortByLength(Settings settings) {
        limit = settings.limit().bytes();
    }

    @Override
    public void apply(Lines lines, Routes routes) {
        LineWriter shorter = routes.to("short");
        LineWriter longer = routes.to("long");
        while (lines.next()) {
            (lines.byteLength() <= limit ? shorter : longer).copyCurrent(lines);
        }
    }
}
