package dev.millrace.cli.client;

import dev.millrace.server.http.Json;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** Chooses between text for people and JSON for programs. */
public final class JsonOption {
    /** JSON lets these stand as they are, and a terminal would act on them. */
    private static final Pattern CONTROLS = Pattern.compile("[\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069]");

    @Option(names = "--json", description = "Prints JSON, one document on a line.")
    boolean wanted;

    public boolean isWanted() {
        return wanted;
    }

    /** Prints the answer as JSON if that is wanted, and otherwise runs what prints it as text. */
    public void print(Object answer, Runnable asText) {
        if (wanted) {
            System.out.println(CONTROLS.matcher(Json.MAPPER.valueToTree(answer).toString())
                    .replaceAll(control ->
                            "\\\\u%04x".formatted((int) control.group().charAt(0))));
        } else {
            asText.run();
        }
    }
}
