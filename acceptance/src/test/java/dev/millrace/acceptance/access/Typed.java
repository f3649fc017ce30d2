package dev.millrace.acceptance.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.Main;
import dev.millrace.server.http.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.stream.Stream;

/** A command that has run in this JVM, which takes far less time than a process for each. */
record Typed(int status, String out, String err) {
    static Typed run(String input, Stream<?> words) {
        String[] arguments = words.map(String::valueOf).toArray(String[]::new);
        InputStream in = System.in;
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        ByteArrayOutputStream complained = new ByteArrayOutputStream();
        try {
            System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
            System.setOut(new PrintStream(printed, true, UTF_8));
            System.setErr(new PrintStream(complained, true, UTF_8));
            int status = Main.commandLine(arguments).execute(arguments);
            return new Typed(status, printed.toString(UTF_8), complained.toString(UTF_8));
        } finally {
            System.setIn(in);
            System.setOut(out);
            System.setErr(err);
        }
    }

    /** What a command that must have succeeded has printed. */
    String text() {
        assertThat(status).as(err).isZero();
        return out;
    }

    JsonNode json() throws IOException {
        return Json.MAPPER.readTree(text());
    }

    /** What a command that must have been refused has said. */
    String refusal() {
        assertThat(status).as(out + err).isEqualTo(1);
        assertThat(err).doesNotContain("\tat ");
        return err;
    }
}
