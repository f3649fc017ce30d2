package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Turns the parameters and variables that a flow uses, and the secrets that its file lacks, into Millrace's parameters.
 * A name that means one thing in the whole flow is declared at its top. Any other is declared in the groups that use it.
 */
final class Parameters {
    /**
     * A parameter.
     *
     * @param value its value, if the file has it
     * @param meaning equal for two parameters that may be declared as one
     */
    record Parameter(String name, Optional<String> value, Node declaration, List<String> meaning) {
        String reference() {
            return "#{" + name + "}";
        }
    }

    private record Context(Map<String, Element> parameters, List<String> inherited) {}

    private final Map<String, Context> contexts = new HashMap<>();
    private final Set<String> contextNames = new HashSet<>();
    private final Map<Scope, Map<String, Parameter>> uses = new HashMap<>();
    private final Map<String, Set<List<String>>> meanings = new HashMap<>();
    private final Map<String, Parameter> anyUse = new TreeMap<>();

    Parameters(Element top) {
        for (Element element : top.objects("parameterContexts")) {
            Context context = new Context(new HashMap<>(), element.texts("inheritedParameterContexts"));
            element.objects("parameters")
                    .forEach(parameter -> context.parameters().put(parameter.text("name", ""), parameter));
            element.ids().forEach(id -> contexts.put(id, context));
            contexts.put(element.text("name", ""), context);
            contextNames.addAll(context.parameters().keySet());
        }
    }

    /** A parameter of the group's context, or of one that it inherits. One that the file lacks has no value. */
    Parameter ofContext(String name, Scope scope, Location use) {
        String own = scope.element.text("parameterContextName", "");
        Deque<String> open = new ArrayDeque<>(List.of(own));
        Set<String> seen = new HashSet<>();
        while (!open.isEmpty()) {
            String contextName = open.pop();
            Context context = contexts.get(contextName);
            if (context == null || !seen.add(contextName)) {
                continue;
            }
            Element parameter = context.parameters().get(name);
            if (parameter != null) {
                return declared(name, parameter, contextName);
            }
            List<String> inherited = context.inherited();
            for (int i = inherited.size() - 1; i >= 0; i--) {
                open.push(inherited.get(i));
            }
        }
        return new Parameter(name, Optional.empty(), Nodes.fields(use).build(), List.of("absent", own));
    }

    private static Parameter declared(String name, Element parameter, String context) {
        Location place = parameter.placeOf("name");
        if (parameter.text("sensitive", "").equals("true")) {
            return secret(name, context, parameter.text("value").filter(value -> !isEncrypted(value)), place);
        }
        if (parameter.text("provided", "").equals("true") && !parameter.has("value")) {
            return new Parameter(name, Optional.empty(), Nodes.fields(place).build(), List.of("provided", context));
        }
        // In NiFi, a parameter that is declared without a value stands for no text.
        return known(name, parameter.text("value", ""), parameter.placeOf("value"));
    }

    /** The variable of this group, or of one around it. */
    Optional<Parameter> variable(String name, Scope scope) {
        return scope.outward()
                .map(group -> group.variables)
                .filter(variables -> variables.has(name))
                .findFirst()
                .map(variables -> known(apart(name), variables.text(name, ""), variables.placeOf(name)));
    }

    /** A name that NiFi would look up in its environment. */
    Parameter ofEnvironment(String name, Location use) {
        Node declaration = Nodes.fields(use).put("env", name).build();
        return new Parameter(apart(name), Optional.empty(), declaration, List.of("environment"));
    }

    /** A secret, which its user gives in an environment variable. */
    static Parameter secret(String name, String owner, Optional<String> value, Location place) {
        Nodes.Builder declaration = Nodes.fields(place)
                .put("env", "MILLRACE_" + name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_"))
                .put("secret", "true");
        value.ifPresent(text -> declaration.put("default", text));
        return new Parameter(name, Optional.empty(), declaration.build(), List.of("secret", owner));
    }

    static boolean isEncrypted(String value) {
        return value.startsWith("enc{") && value.endsWith("}");
    }

    /** Notes that a group uses a parameter, and gives the text that refers to it. */
    String use(Parameter parameter, Scope scope) {
        uses.computeIfAbsent(scope, unused -> new TreeMap<>()).put(parameter.name(), parameter);
        meanings.computeIfAbsent(parameter.name(), unused -> new HashSet<>()).add(parameter.meaning());
        anyUse.putIfAbsent(parameter.name(), parameter);
        return parameter.reference();
    }

    /** The {@code parameters} of a group, once every use is known. */
    Nodes.Builder declarations(Scope scope) {
        Map<String, Parameter> own = new TreeMap<>(uses.getOrDefault(scope, Map.of()));
        own.values().removeIf(parameter -> isShared(parameter.name()) || isInherited(parameter, scope));
        if (scope.parent == null) {
            anyUse.forEach((name, parameter) -> own.compute(name, (key, old) -> isShared(name) ? parameter : old));
        }
        Nodes.Builder declarations = Nodes.fields(scope.element.location());
        own.forEach((name, parameter) -> declarations.put(name, parameter.declaration()));
        return declarations;
    }

    private boolean isShared(String name) {
        return meanings.getOrDefault(name, Set.of()).size() == 1;
    }

    private boolean isInherited(Parameter parameter, Scope scope) {
        return scope.outward()
                .skip(1)
                .flatMap(outer ->
                        Optional.ofNullable(uses.getOrDefault(outer, Map.of()).get(parameter.name())).stream())
                .findFirst()
                .filter(outer -> outer.meaning().equals(parameter.meaning()))
                .isPresent();
    }

    /** NiFi keeps variables and parameters apart, so both may have one name. */
    private String apart(String variable) {
        return contextNames.contains(variable) ? "variable." + variable : variable;
    }

    private static Parameter known(String name, String value, Location place) {
        return new Parameter(name, Optional.of(value), Nodes.literal(value, place), List.of("value", value));
    }
}
