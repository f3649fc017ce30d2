package dev.millrace.processors.batch;

import dev.millrace.api.DataException;
import java.util.regex.Pattern;

/** The rule for the name of an archive's entry: joined to any folder, it stays inside. */
final class EntryName {
    private static final Pattern LEADS_OUT =
            Pattern.compile("^[/\\\\]|^[A-Za-z]:[/\\\\]|(?:^|[/\\\\])\\.\\.(?:$|[/\\\\])|\\x00");

    private EntryName() {}

    static String require(String name) {
        if (LEADS_OUT.matcher(name).find()) {
            throw new DataException("The name '" + name.replaceAll("\\p{Cntrl}", "?")
                    + "' could lead out of a folder. Use relative names without '..'.");
        }
        return name;
    }
}
