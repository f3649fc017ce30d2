package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files of short lines, for the benchmarks that need a FlowFile for each line. */
final class Orders {
    static final int LINES_IN_FILE = 2000;
    static final int LINE_BYTES = 64;

    private Orders() {}

    static String name(int file) {
        return "orders-%05d.log".formatted(file);
    }

    /** Writes so many files to {@code incoming} in a folder. */
    static void write(Path folder, int files) throws IOException {
        Path incoming = Files.createDirectories(folder.resolve("incoming"));
        for (int file = 0; file < files; file++) {
            StringBuilder text = new StringBuilder();
            for (int line = 0; line < LINES_IN_FILE; line++) {
                String order = "order " + file + "/" + line;
                text.append(order).append(".".repeat(LINE_BYTES - 1 - order.length()));
                text.append('\n');
            }
            Files.writeString(incoming.resolve(name(file)), text);
        }
    }
}
