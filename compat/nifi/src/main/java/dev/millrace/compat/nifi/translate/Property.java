package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.translate.References.Reading;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One property of a component, which may be unset. The methods that start with {@code to} then do nothing. */
public final class Property {
    private static final Pattern EXPRESSION = Pattern.compile("(?<!\\$)(\\$\\$)*+\\$\\{");

    private final Component owner;
    private final String name;
    private final @Nullable String value;
    private final Location location;
    private final Reading reading;

    Property(Component owner, String name, @Nullable String value, Location location, Reading reading) {
        this.owner = owner;
        this.name = name;
        this.value = value;
        this.location = location;
        this.reading = reading;
    }

    public String name() {
        return name;
    }

    public Location location() {
        return location;
    }

    /** The value as the file has it, or nothing. */
    public String written() {
        return value == null ? "" : value;
    }

    public boolean isSet() {
        return !written().isEmpty();
    }

    /** Whether it is set, if only to empty text. */
    public boolean isPresent() {
        return value != null;
    }

    /** Whether the value is a secret that only NiFi can read. */
    public boolean isEncrypted() {
        return Parameters.isEncrypted(written());
    }

    /** The same property with its parameters filled in now, if a test of the text without and with them says so. */
    public Property inlinedIf(BiPredicate<String, String> matters) {
        References.Result result = rewrite();
        if (!result.unknown().isEmpty() || !matters.test(result.text(), result.filled())) {
            return this;
        }
        noteInlined();
        return with(Nodes.escape(result.filled()));
    }

    public Property named(String other) {
        return new Property(owner, other, value, location, reading);
    }

    /** The same property with its parameters filled in now. */
    public Property decided() {
        return with(Nodes.escape(decide()));
    }

    /** Supplies NiFi's default, for where Millrace has another. */
    public Property orElse(String fallback) {
        return value == null ? with(fallback) : this;
    }

    /** Counts a value as unset, for where it means what Millrace does anyway. */
    public Property unless(String usual) {
        return usual.equalsIgnoreCase(value) ? new Property(owner, name, null, location, reading) : this;
    }

    /** The same property with another value, which is read as NiFi would read it. */
    public Property with(String other) {
        return new Property(owner, name, other, location, reading);
    }

    public Property required() {
        if (!isSet()) {
            owner.error(location, "'" + name + "' is not set, so NiFi would not run this either. Set it.");
        }
        return this;
    }

    /** Says that NiFi evaluates it without a FlowFile, so that {@code ${name}} is a variable or in the environment. */
    public Property atStart() {
        return new Property(owner, name, value, location, Reading.AT_START);
    }

    /** Says that NiFi evaluates no expressions in it. */
    public Property plain() {
        return new Property(owner, name, value, location, Reading.TEXT);
    }

    /** Becomes a setting that takes no expression. */
    public void to(String setting) {
        to(setting, UnaryOperator.identity());
    }

    /** Becomes a setting that takes no expression, after a change that leaves its parameters alone. */
    public void to(String setting, UnaryOperator<String> change) {
        if (isSet()) {
            fixed().filter(result ->
                            !result.filled().isEmpty() || !result.unknown().isEmpty())
                    .ifPresent(result -> owner.set(setting, new Node.Text(change.apply(result.text()), location)));
        }
    }

    /** Becomes a setting that takes an expression, even if it is empty. */
    public void toExpression(String setting) {
        if (value != null) {
            owner.set(setting, expression());
        }
    }

    /** Becomes a list, of the items between its commas. */
    public void toList(String setting) {
        fixed().ifPresent(any -> toEach(setting, ","));
    }

    /** Becomes a reference to the service that it names. */
    public void toService(String setting) {
        if (isSet()) {
            owner.set(setting, service());
        }
    }

    /** Takes the properties of the service that it names, which has no counterpart, as settings of this component. */
    public void absorb(List<String> nifiTypes, Consumer<Component> properties) {
        if (isSet()) {
            owner.absorb(this, nifiTypes, properties);
        }
    }

    /** Becomes a list of the parts between the matches of a separator, each of which may hold expressions. */
    public void toEach(String setting, String separator) {
        toEach(setting, separator, UnaryOperator.identity());
    }

    public void toEach(String setting, String separator, UnaryOperator<String> change) {
        if (isSet()) {
            Pattern between = Pattern.compile(separator);
            References.Result result = rewrite();
            // A parameter may stand for several parts.
            boolean inParameter = between.split(result.filled()).length > between.split(result.text()).length;
            List<Node> items = between.splitAsStream(inParameter ? Nodes.escape(decide()) : result.text())
                    .filter(item -> !item.isBlank())
                    .<Node>map(item -> new Node.Text(change.apply(item.strip()), location))
                    .toList();
            owner.set(setting, items.size() == 1 ? items.get(0) : new Node.Items(items, location));
        }
    }

    /** Becomes a secret. NiFi exports none, so one that is unset or encrypted becomes a parameter to fill in. */
    public void toSecret(String setting) {
        owner.set(setting, secret());
    }

    /** Becomes a setting whose values are spelled differently. A value that is not among the keys is an error. */
    public void toChoice(String setting, Map<String, String> choices) {
        Map<String, String> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        known.putAll(choices);
        String choice = known.get(oneOf(known.keySet().toArray(String[]::new)));
        if (choice != null) {
            owner.set(setting, Nodes.literal(choice, location));
        }
    }

    /** Becomes a setting that means the opposite. */
    public void toOpposite(String setting) {
        toChoice(setting, Map.of("true", "false", "false", "true"));
    }

    /** Gives the value if it is among those that Millrace implements. If not, it reports that and gives nothing. */
    public String oneOf(String... implemented) {
        owner.trace.limited(name, List.of(implemented));
        String actual = decide();
        Optional<String> known =
                Stream.of(implemented).filter(actual::equalsIgnoreCase).findFirst();
        if (known.isEmpty() && !actual.isEmpty()) {
            owner.error(
                    location,
                    "'%s' is '%s', which Millrace does not implement. It has %s."
                            .formatted(name, actual, Suggestions.quoted(List.of(implemented))));
        }
        return known.orElse("");
    }

    /** Reports it, if it is set. The message leaves out the value, which may be a secret. */
    public void refuse(String advice) {
        owner.trace.refused(name);
        if (isSet()) {
            owner.error(location, "'" + name + "' is set, and Millrace does not implement it. " + advice);
        }
    }

    /** Warns, if it is set, that the flow runs without it. */
    public void notApplied(String consequence) {
        owner.trace.notApplied(name);
        if (isSet()) {
            owner.warning(location, "'" + name + "' is not applied: " + consequence);
        }
    }

    /** Notes, if it is set, that Millrace gets to the same end without being told. */
    public void notNeeded(String reason) {
        owner.trace.notNeeded(name);
        if (isSet()) {
            owner.note(location, "'" + name + "' is not needed: " + reason);
        }
    }

    /** The value with its parameters filled in now, for where the shape of the flow depends on it. */
    public String decide() {
        return fixed().map(result -> {
                    if (!result.unknown().isEmpty()) {
                        owner.error(
                                location,
                                "'%s' must be known when the flow is read, but the file has no value for %s. Write the value here."
                                        .formatted(name, Suggestions.quoted(result.unknown())));
                        return "";
                    }
                    if (!Nodes.escape(result.filled()).equals(result.text())) {
                        noteInlined();
                    }
                    return result.filled();
                })
                .orElse("");
    }

    /** Part of its value, or a text that NiFi keeps beside it, as an expression. */
    public Node expression(String text) {
        return new Property(owner, name, text, location, Reading.EXPRESSION).expression();
    }

    public Node expression() {
        return isEncrypted() ? secret() : new Node.Text(rewrite().text(), location);
    }

    public Node secret() {
        return !isSet() || isEncrypted() ? owner.missingSecret(name, location) : plain().expression();
    }

    /** The value for a setting that takes no expression. */
    public Node constant() {
        return isEncrypted()
                ? secret()
                : new Node.Text(fixed().map(References.Result::text).orElse(""), location);
    }

    /** The name of the service that it refers to. */
    public Node service() {
        return Nodes.literal(owner.service(this).orElse(""), location);
    }

    /** Reports a fault, with a message that continues a sentence that names the property. */
    public void reject(String message) {
        owner.error(location, "'" + name + "' " + message);
    }

    private Optional<References.Result> fixed() {
        References.Result result = rewrite();
        if (reading != Reading.TEXT && EXPRESSION.matcher(result.filled()).find()) {
            owner.error(
                    location,
                    "'" + name + "' has an expression, which Millrace does not evaluate in this property."
                            + " Write a fixed value or a parameter.");
            return Optional.empty();
        }
        return Optional.of(result);
    }

    private References.Result rewrite() {
        References.Result result = owner.references(location, reading).rewrite(written());
        if (!result.inlined().isEmpty()) {
            noteInlined();
        }
        return result;
    }

    private void noteInlined() {
        owner.note(
                location, "'" + name + "' takes its parameter's value from the file, so --param does not change it.");
    }
}
