package dev.millrace.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;

/** Writes users' content to standard output: exactly to a pipe or a file, and made harmless to a terminal. */
public final class Contents {
    private static final int CHUNK = 8192;

    private Contents() {}

    /** Closes the stream. */
    public static void write(InputStream content) {
        try (content) {
            if (Console.OUT.isTerminal()) {
                Reader text = new InputStreamReader(content, UTF_8);
                char[] chunk = new char[CHUNK];
                for (int length = text.read(chunk); length >= 0; length = text.read(chunk)) {
                    System.out.print(Console.harmless(new String(chunk, 0, length)));
                }
            } else {
                content.transferTo(System.out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
