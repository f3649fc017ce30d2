package dev.millrace.flow;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.model.Suggestions;
import dev.millrace.flow.settings.Surroundings.Filled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in {@code #{name}}. A parameter gets its value when it is first used, so a secret that nothing uses need not
 * exist. A value that comes from outside the file is taken as it is, and is never searched for further parameters.
 */
final class Parameters {
    static final List<String> KEYS = List.of("env", "file", "default", "secret");
    private static final Pattern REFERENCE = Pattern.compile("(?<!#)(#++)\\{");
    private static final int MAX_LENGTH = 1 << 20;
    private static final int MAX_CHAIN = 100;
    private static final int SHORTEST_REDACTED = 3;

    private final FlowLoader.Options options;
    private final Problems problems;
    private final Map<String, Optional<Filled>> values = new HashMap<>();
    private final Set<String> resolving = new HashSet<>();
    private final Set<String> secrets = ConcurrentHashMap.newKeySet();

    Parameters(FlowLoader.Options options, Problems problems) {
        this.options = options;
        this.problems = problems;
    }

    Optional<Filled> fill(Node.Text text, Group group) {
        String written = text.value();
        StringBuilder result = new StringBuilder();
        boolean valid = true;
        boolean secret = false;
        boolean known = true;
        int position = 0;
        Matcher reference = REFERENCE.matcher(written);
        while (reference.find(position)) {
            int hashes = reference.group(1).length();
            int close = hashes % 2 == 0 ? -1 : written.indexOf('}', reference.end());
            result.append(written, position, reference.start()).append("#".repeat(hashes / 2));
            if (close < 0) {
                result.append(hashes % 2 == 0 ? "{" : "#{");
                position = reference.end();
                continue;
            }
            Optional<Filled> value = lookUp(unquote(written.substring(reference.end(), close)), group, text.location());
            valid &= value.isPresent();
            secret |= value.map(Filled::secret).orElse(false);
            known &= value.map(Filled::known).orElse(true);
            result.append(value.map(Filled::value).orElse(""));
            position = close + 1;
            if (result.length() > written.length() + MAX_LENGTH) {
                problems.error(text.location(), "Parameters add more than 1 MB to this value, which is the limit.");
                return Optional.empty();
            }
        }
        result.append(written, position, written.length());
        return valid ? Optional.of(new Filled(result.toString(), secret, known)) : Optional.empty();
    }

    /** Text that the flow's shape depends on, such as a type or a name, and that messages will show. */
    Optional<String> name(Node node, String key, Group group) {
        if (!(node instanceof Node.Text text)) {
            problems.error(node.location(), "'" + key + "' needs a name, and not a list or a mapping.");
            return Optional.empty();
        }
        Optional<Filled> filled = fill(text, group);
        if (filled.isPresent() && filled.get().secret()) {
            problems.error(node.location(), "'" + key + "' cannot come from a secret.");
            return Optional.empty();
        }
        return filled.filter(Filled::known).map(Filled::value);
    }

    void conceal(String secret) {
        if (secret.length() >= SHORTEST_REDACTED) {
            secrets.add(secret);
        }
    }

    String redact(String message) {
        String redacted = message;
        for (String secret : secrets) {
            redacted = redacted.replace(secret, "********");
        }
        return redacted;
    }

    /** Warns of values that were given and never used, as those are usually mistyped. */
    void reportUnused(List<Group> groups, Location start) {
        for (String given : new TreeSet<>(options.parameters().keySet())) {
            if (!values.containsKey(given)) {
                problems.warning(
                        start,
                        "The parameter '" + given + "' is given, but the flow does not use it."
                                + Suggestions.hint(given, new TreeSet<>(values.keySet())));
            }
        }
        for (Group group : groups) {
            for (Node.Field field : group.parameters.values()) {
                if (!values.containsKey(group.pathOf(field.key()))) {
                    Suggestions.closest(field.key(), usedIn(group))
                            .filter(meant -> !meant.replaceAll("\\d", "")
                                    .equals(field.key().replaceAll("\\d", "")))
                            .ifPresent(meant -> problems.warning(
                                    field.location(),
                                    "Nothing uses the parameter '" + field.key() + "'." + Suggestions.offer(meant)));
                }
            }
        }
    }

    private List<String> usedIn(Group group) {
        return visible(group).stream()
                .filter(name -> group.outward().stream().anyMatch(scope -> values.containsKey(scope.pathOf(name))))
                .toList();
    }

    private static Set<String> visible(Group group) {
        Set<String> names = new LinkedHashSet<>();
        group.outward().forEach(scope -> names.addAll(scope.parameters.keySet()));
        return names;
    }

    private static String unquote(String name) {
        String bare = name.strip();
        boolean quoted = bare.length() > 1 && "'\"".indexOf(bare.charAt(0)) >= 0 && bare.endsWith(bare.substring(0, 1));
        return quoted ? bare.substring(1, bare.length() - 1) : bare;
    }

    private Optional<Filled> lookUp(String name, Group group, Location use) {
        boolean circular = false;
        for (Group scope : group.outward()) {
            String path = scope.pathOf(name);
            if (!scope.parameters.containsKey(name) && !options.parameters().containsKey(path)) {
                continue;
            }
            // While a parameter is being resolved its name means the one further out, as in app: "#{app}-eu".
            if (resolving.contains(path) || resolving.size() > MAX_CHAIN) {
                circular = true;
                continue;
            }
            if (!values.containsKey(path)) {
                resolving.add(path);
                Optional<Filled> value = resolve(name, scope);
                value.filter(Filled::secret).ifPresent(secret -> conceal(secret.value()));
                values.put(path, value);
                resolving.remove(path);
            }
            return values.getOrDefault(path, Optional.empty());
        }
        if (circular) {
            problems.error(use, "The parameter '" + name + "' is defined by way of itself.");
        } else {
            problems.error(
                    use,
                    "There is no parameter '" + name + "'."
                            + Suggestions.closest(name, visible(group))
                                    .map(Suggestions::offer)
                                    .orElse(" Add it to 'parameters' or give it with --param. If this is plain text,"
                                            + " write '##{' for '#{'."));
        }
        return Optional.empty();
    }

    private Optional<Filled> resolve(String name, Group group) {
        Optional<String> given = Optional.ofNullable(options.parameters().get(group.pathOf(name)));
        Node.Field field = group.parameters.get(name);
        if (field != null && field.value() instanceof Node.Fields form) {
            return longForm(form, group).flatMap(keys -> choose(field, keys, given, group));
        }
        if (field == null || given.isPresent()) {
            return given.map(value -> new Filled(value, false, true));
        }
        if (field.value() instanceof Node.Text text) {
            return fill(text, group);
        }
        problems.error(field.location(), "The parameter '" + name + "' needs one value, but is a list.");
        return Optional.empty();
    }

    private Optional<Map<String, Filled>> longForm(Node.Fields form, Group group) {
        Map<String, Filled> keys = new HashMap<>();
        for (Node.Field key : form.fields()) {
            if (!KEYS.contains(key.key())) {
                problems.error(
                        key.location(),
                        "A parameter has no key '" + key.key() + "'." + Suggestions.hint(key.key(), KEYS));
            } else if (!(key.value() instanceof Node.Text text)) {
                problems.error(key.value().location(), "'" + key.key() + "' needs one value.");
            } else if (key.key().equals("secret") && !text.value().matches("true|false")) {
                problems.error(text.location(), "'secret' must be 'true' or 'false'. A value goes in 'default'.");
            } else {
                fill(text, group).ifPresent(value -> keys.put(key.key(), value));
            }
        }
        return keys.size() == form.fields().size() ? Optional.of(keys) : Optional.empty();
    }

    private Optional<Filled> choose(Node.Field field, Map<String, Filled> keys, Optional<String> given, Group group) {
        Optional<String> variable = Optional.ofNullable(keys.get("env")).map(Filled::value);
        Optional<String> file = Optional.ofNullable(keys.get("file")).map(Filled::value);
        Filled marked = keys.get("secret");
        boolean secret = file.isPresent() || (marked != null && marked.value().equals("true"));
        Optional<String> value = given.or(() -> variable.map(options.environment()::get));
        String remedy = variable.map(name -> "Set the environment variable " + name + ", or give")
                .orElse("Give");
        if (value.isEmpty() && file.isPresent()) {
            try {
                value = secretIn(Path.of(file.get()));
                remedy = "The file " + file.get() + " does not exist. Create it, or give";
            } catch (IOException | InvalidPathException e) {
                return missing(
                        field,
                        group,
                        "The file " + file.get() + " must be readable UTF-8 text of 1 MB at most. Mend it, or give");
            }
        }
        if (value.isPresent()) {
            return Optional.of(new Filled(value.get(), secret, true));
        }
        Filled fallback = keys.get("default");
        return fallback == null
                ? missing(field, group, remedy)
                : Optional.of(new Filled(fallback.value(), secret || fallback.secret(), fallback.known()));
    }

    private Optional<Filled> missing(Node.Field field, Group group, String remedy) {
        problems.accept(new Problem(
                options.purpose().lacking(),
                field.location(),
                "The parameter '%s' has no value. %s it with --param '%s=…'."
                        .formatted(field.key(), remedy, group.pathOf(field.key()))));
        return Optional.of(new Filled("", false, false));
    }

    /** Editors and {@code echo} add a line ending, and some add a byte order mark. Neither is part of the secret. */
    private static Optional<String> secretIn(Path file) throws IOException {
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_LENGTH) {
            throw new IOException(file + " is not a small file.");
        }
        return Optional.of(Files.readString(file).replaceAll("\\A\uFEFF|[\r\n]+\\z", ""));
    }
}
