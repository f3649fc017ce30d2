package dev.millrace.flow;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import dev.millrace.flow.model.Suggestions;
import dev.millrace.flow.plan.Definition;
import dev.millrace.flow.plan.Factory;
import dev.millrace.flow.plan.ServicePlan;
import dev.millrace.flow.settings.Binder;
import dev.millrace.flow.settings.Bound;
import dev.millrace.flow.settings.Failures;
import dev.millrace.flow.settings.Surroundings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the types of components and binds their settings. A service is planned when it is first referred to, so each
 * comes after those that it uses.
 */
final class Components {
    private static final List<String> SERVICE_KEYS = List.of("type", "ids");
    private static final int MAX_CHAIN = 100;

    private final Catalog catalog;
    private final Parameters parameters;
    private final ClassLoader extensions;
    private final Problems problems;
    private final Map<String, Optional<Planned>> named = new HashMap<>();
    private final Set<String> planning = new HashSet<>();
    private final List<ServicePlan> services = new ArrayList<>();

    Components(Catalog catalog, Parameters parameters, ClassLoader extensions, Problems problems) {
        this.catalog = catalog;
        this.parameters = parameters;
        this.extensions = extensions;
        this.problems = problems;
    }

    /** Plans the services that nothing has referred to, and returns all. */
    List<ServicePlan> services(List<Group> groups) {
        for (Group group : groups) {
            group.services.values().forEach(field -> namedService(field, group, field.location()));
        }
        return services;
    }

    Binder binder(Group group, String path) {
        return new Binder(new Scope(group, path, problems), problems);
    }

    /** A component's mapping, placed at its name, which is where a missing setting is reported. */
    Optional<Node.Fields> body(Node.Field field) {
        return Binder.mapping(field.value(), field.key(), problems)
                .map(body -> new Node.Fields(body.fields(), field.location()));
    }

    Optional<ComponentType> processorType(Node.Fields body, Group group) {
        return type(body, group, "processor", catalog.processors());
    }

    /** Binds the keys that are not reserved to the type's settings. */
    Settings settings(ComponentType type, Node.Fields body, Collection<String> reserved, Group group, String path) {
        return bind(type, body, reserved, new Scope(group, path, problems));
    }

    /** Does the same for a disabled processor. That may be unfinished, so its faults are only warnings. */
    Settings unfinishedSettings(
            ComponentType type, Node.Fields body, Collection<String> reserved, Group group, String path) {
        Problems own = new Problems();
        Settings settings = bind(type, body, reserved, new Scope(group, path, own));
        for (Problem problem : own.sorted()) {
            if (problem.severity() == Problem.Severity.ERROR) {
                problems.warning(problem.location(), problem.message());
            } else {
                problems.accept(problem);
            }
        }
        return settings;
    }

    static Factory factory(ComponentType type, Optional<Bound> settings, String path) {
        Optional<Bound.Recipe> recipe = settings.map(Bound::recipe);
        return (context, live) -> type.create(
                recipe.orElseThrow(() -> new IllegalStateException(path + " was only checked, and lacks a parameter."))
                        .make(context.dataClock(), live),
                context);
    }

    private Settings bind(ComponentType type, Node.Fields body, Collection<String> reserved, Scope scope) {
        List<Node.Field> own = body.fields().stream()
                .filter(field -> !reserved.contains(field.key()))
                .toList();
        Optional<Bound> bound = new Binder(scope, scope.faults)
                .bind(type.settings(), type.name(), new Node.Fields(own, body.location()), reserved);
        List<String> faults = scope.faults == problems
                ? List.of()
                : scope.faults.sorted().stream()
                        .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                        .map(Problem::message)
                        .toList();
        return new Settings(
                bound, new Definition(own, scope.resolved, bound.map(Bound::sample), faults, parameters::redact));
    }

    private Optional<ComponentType> type(Node.Fields body, Group group, String kind, List<ComponentType> candidates) {
        Optional<Node> written = Nodes.find(body.fields(), "type").map(Node.Field::value);
        List<String> names = candidates.stream().map(ComponentType::name).toList();
        if (written.isEmpty()) {
            String choices = kind.equals("service") ? Suggestions.hint("", names) : "";
            problems.error(body.location(), "This " + kind + " needs a 'type'." + choices);
            return Optional.empty();
        }
        return parameters.name(written.get(), "type", group).flatMap(name -> {
            if (names.contains(name)) {
                return catalog.find(name);
            }
            String fault = catalog.find(name)
                    .map(other -> other.isProcessor() == kind.equals("processor")
                            ? "A " + name + " does not fit here."
                            : name + " is not a " + kind + ". It belongs under '"
                                    + (other.isProcessor() ? "processors" : "services") + "'.")
                    .orElse("There is no " + kind + " type '" + name + "'.");
            problems.error(written.get().location(), fault + Suggestions.hint(name, names));
            return Optional.empty();
        });
    }

    private Optional<Planned> namedService(Node.Field field, Group group, Location use) {
        String path = group.pathOf(field.key());
        if (!named.containsKey(path)) {
            if (planning.size() > MAX_CHAIN || !planning.add(path)) {
                problems.error(use, "The service '" + field.key() + "' depends on itself.");
                return Optional.empty();
            }
            named.put(path, body(field).flatMap(body -> service(body, Object.class, new Scope(group, path, problems))));
            planning.remove(path);
        }
        return named.getOrDefault(path, Optional.empty());
    }

    private Optional<Planned> service(Node.Fields body, Class<?> wanted, Scope scope) {
        return type(body, scope.group, "service", catalog.services(wanted)).map(type -> {
            Settings settings = bind(type, body, SERVICE_KEYS, scope);
            Set<String> ids = new LinkedHashSet<>();
            Nodes.find(body.fields(), "ids").stream()
                    .flatMap(field -> Binder.items(field.value()).stream())
                    .forEach(id -> parameters.name(id, "ids", scope.group).ifPresent(ids::add));
            Factory factory = factory(type, settings.bound(), scope.path);
            services.add(new ServicePlan(scope.path, Set.copyOf(ids), type.type(), factory, settings.definition()));
            return new Planned(scope.path, type, settings.bound().flatMap(bound -> inert(type, bound, scope, body)));
        });
    }

    private Optional<Bound> inert(ComponentType type, Bound settings, Scope scope, Node.Fields body) {
        String path = scope.path;
        try {
            Object sample = type.create(settings.sample(), new InertContext(path, extensions));
            return Optional.of(new Bound(sample, (clock, live) -> live.apply(path)));
        } catch (RuntimeException e) {
            scope.faults.error(
                    body.location(), type.name() + " is not valid: " + parameters.redact(Failures.message(e)));
            return Optional.empty();
        }
    }

    private Optional<Planned> lookUp(String name, Class<?> wanted, Group group, Location use) {
        for (Group scope : group.outward()) {
            Node.Field field = scope.services.get(name);
            if (field != null) {
                return namedService(field, scope, use);
            }
        }
        List<String> visible = group.outward().stream()
                .flatMap(scope -> scope.services.keySet().stream())
                .toList();
        String hint = typesOf(wanted).contains(name)
                ? " To define one in place, write {type: " + name + "}."
                : Suggestions.hint(name, visible);
        problems.error(
                use,
                "There is no service '" + name + "' in this group or around it."
                        + (hint.isEmpty() ? " Add it to 'services'." : hint));
        return Optional.empty();
    }

    private List<String> typesOf(Class<?> wanted) {
        return catalog.services(wanted).stream().map(ComponentType::name).toList();
    }

    /** A component's settings, which are not bound if they are faulty. */
    record Settings(Optional<Bound> bound, Definition definition) {}

    private record Planned(String path, ComponentType type, Optional<Bound> value) {}

    /** What one component's settings see. */
    private final class Scope implements Surroundings {
        private final Group group;
        private final String path;
        private final Problems faults;
        private final List<String> resolved = new ArrayList<>();

        Scope(Group group, String path, Problems faults) {
            this.group = group;
            this.path = path;
            this.faults = faults;
        }

        @Override
        public Optional<Filled> fill(Node.Text text) {
            Optional<Filled> filled = parameters.fill(text, group);
            filled.ifPresent(each -> resolved.add(each.value()));
            return filled;
        }

        @Override
        public Optional<Bound> service(Node node, Class<?> wanted, String setting) {
            if (node instanceof Node.Fields body) {
                return Components.this
                        .service(body, wanted, new Scope(group, path + "#" + setting, faults))
                        .flatMap(Planned::value);
            }
            Optional<Planned> found =
                    parameters.name(node, setting, group).flatMap(name -> lookUp(name, wanted, group, node.location()));
            found.ifPresent(service -> resolved.add(service.path()));
            if (found.isPresent() && !found.get().type().is(wanted)) {
                faults.error(
                        node.location(),
                        "'%s' cannot use a %s.%s"
                                .formatted(setting, found.get().type().name(), Suggestions.hint("", typesOf(wanted))));
                return Optional.empty();
            }
            return found.flatMap(Planned::value);
        }

        @Override
        public void conceal(String secret) {
            parameters.conceal(secret);
        }

        @Override
        public String redact(String message) {
            return parameters.redact(message);
        }

        @Override
        public ClassLoader extensions() {
            return extensions;
        }
    }
}
