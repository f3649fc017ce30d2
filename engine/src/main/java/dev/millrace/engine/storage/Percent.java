package dev.millrace.engine.storage;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A share of a disk, from 0% to 100%. */
public record Percent(int value) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,3})\\s*%");

    public Percent {
        if (value < 0 || value > 100) {
            throw new IllegalArgumentException("must be from 0% to 100%, but is " + value + "%.");
        }
    }

    /** Reads a share such as {@code 30%}. The message of a refusal continues a sentence that names the setting. */
    public static Percent parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw new IllegalArgumentException(
                    "needs a whole percentage, but is '" + text + "'. Write, for example, '30%'.");
        }
        return new Percent(Integer.parseInt(form.group(1)));
    }

    public long of(long whole) {
        return (long) (whole * (value / 100.0));
    }

    @Override
    public String toString() {
        return value + "%";
    }
}
