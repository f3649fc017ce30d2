package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import dev.millrace.flow.model.Nodes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** TailFile, which becomes CollectFiles. */
final class TailFile {
    static final List<Mapping> ALL = List.of(new Mapping("TailFile", "CollectFiles", Role.POLLS, TailFile::translate));

    private static final String ALL_TIME = "Beginning of Time";

    /** NiFi's chunks each have a name of their own, and a PutFile further on relies on that. */
    private static final String UNIQUE_NAME = "${filename:substringBeforeLast('.')}.${uuid}"
            + "${filename:contains('.'):ifElse(${filename:substringAfterLast('.'):prepend('.')}, '')}";

    private static final Map<String, String> GLOBS = Map.of(".*", "**", "[^/]*", "*", ".", "?", "\\.", ".", "\\-", "-");
    private static final Pattern REGEX_PART = Pattern.compile("\\.\\*|\\[\\^/]\\*|\\\\[.-]|[\\w/.-]");

    private TailFile() {}

    private static void translate(Component c) {
        Property files = c.property("Files to Tail", "File to Tail").required().atStart();
        Property start = c.property("Initial Start Position");
        Property rolled = c.property("Rolling Filename Pattern").plain();
        // Renamed files are followed anyway. The pattern matters only for those that were rolled before the first
        // start.
        boolean withRolled = rolled.isSet() && start.decide().equals(ALL_TIME);
        if (c.property("Tailing Mode", "tail-mode")
                .oneOf("Single file", "Multiple files")
                .startsWith("Multiple")) {
            if (withRolled) {
                rolled.refuse("With several files, let 'Files to Tail' match the rolled ones too.");
            }
            several(c, files);
        } else if (withRolled) {
            withRolled(c, files, rolled.decide());
        } else {
            single(files);
        }
        start.toChoice("start", Map.of(ALL_TIME, "beginning", "Beginning of File", "beginning", "Current Time", "now"));
        c.property("Line Start Pattern").plain().to("multiline.first-line", regex -> "^(?:" + regex + ")");
        c.property("Reread on NUL Encountered", "reread-on-nul").oneOf("false");
        c.set("path-attribute", "tailfile.original.path");
        c.thenSet(uniqueName(c).put("mime.type", "text/plain").build());
        // NiFi, too, reads these only for several files. Each has two spellings.
        c.property("Base Directory", "tail-base-directory");
        c.property("Recursive Lookup", "tailfile-recursive-lookup");
        c.property("Maximum Age", "tailfile-maximum-age");
        c.superseded("State Location", "File Location", "State File", "Post-Rollover Tail Period", "Max Buffer Size");
        c.superseded("Lookup Frequency", "tailfile-lookup-frequency");
        c.superseded("Preallocated Buffer Size", "pre-allocated-buffer-size");
    }

    /** Gives each block a name of its own, so that none replaces another where they are stored. */
    static Nodes.Builder uniqueName(Component c) {
        return Nodes.fields(c.location()).put("filename", UNIQUE_NAME).put("path", "./");
    }

    private static void single(Property file) {
        String written = file.written();
        Property path = written.substring(written.lastIndexOf('/') + 1).contains("{") ? file.decided() : file;
        int slash = path.written().lastIndexOf('/');
        path.with(slash < 0 ? "." : path.written().substring(0, Math.max(1, slash)))
                .to("directory");
        path.with(exactly(path.written().substring(slash + 1))).to("pattern");
    }

    private static void withRolled(Component c, Property file, String wildcard) {
        Property path = file.decided();
        single(path);
        String name = path.written().substring(path.written().lastIndexOf('/') + 1);
        String stem = name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
        String rolled = Stream.of(wildcard.replace("${filename}", stem).split("(?=[*?])|(?<=[*?])"))
                .map(part -> part.equals("*") ? ".*" : part.equals("?") ? "." : Pattern.quote(part))
                .collect(Collectors.joining());
        c.set("pattern", "regex:" + Pattern.quote(name) + "|" + rolled);
    }

    private static void several(Component c, Property files) {
        c.property("Base Directory", "tail-base-directory").required().atStart().to("directory");
        if (!c.property("Recursive Lookup", "tailfile-recursive-lookup")
                .decide()
                .equals("true")) {
            files.to("pattern", regex -> "regex:" + regex);
        } else {
            glob(files.decide())
                    .ifPresentOrElse(
                            glob -> c.set("pattern", glob),
                            () -> c.error(
                                    files.location(),
                                    "with 'Recursive Lookup', 'Files to Tail' may hold only plain text, '.', '.*' and '[^/]*'."));
        }
        c.property("Maximum Age", "tailfile-maximum-age").orElse("24 hours").to("max-age");
    }

    /** NiFi matches its expression against the path inside the base directory, which here only a glob does. */
    static Optional<String> glob(String regex) {
        StringBuilder glob = new StringBuilder();
        Matcher part = REGEX_PART.matcher(regex);
        for (int position = 0; position < regex.length(); position = part.end()) {
            if (!part.region(position, regex.length()).lookingAt()) {
                return Optional.empty();
            }
            glob.append(GLOBS.getOrDefault(part.group(), part.group()));
        }
        // In a glob, "**/" also stands for no folder at all.
        return Optional.of(glob.toString().replace("**/", "*/**/"));
    }

    private static String exactly(String name) {
        return name.matches("[\\w.-]+") ? name : "regex:" + Pattern.quote(name);
    }
}
