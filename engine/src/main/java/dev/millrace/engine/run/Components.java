package dev.millrace.engine.run;

import dev.millrace.api.Log;
import dev.millrace.api.Reading;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.plan.Factory;
import dev.millrace.flow.plan.ServicePlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the processors, services and shared objects of a flow, and closes them in the reverse order. It notes who uses
 * what, so a service lives for as long as it is unchanged and has a user.
 */
final class Components {
    private final Shared shared;
    private final Map<String, Part> services = new HashMap<>();
    private final Map<String, Part> sharedObjects = new HashMap<>();
    private final Map<Node, Part> processors = new HashMap<>();
    private final Map<Node, ComponentContext> contexts = new ConcurrentHashMap<>();
    private final Map<Part, ComponentContext> serviceContexts = new ConcurrentHashMap<>();
    private final List<Part> made = new ArrayList<>();
    private volatile Map<String, ServicePlan> plans = Map.of();

    /** A processor, a service or a shared object. */
    static final class Part {
        private final String name;
        private final @Nullable ServicePlan service;
        private final Set<Part> uses = new HashSet<>();
        private @Nullable Object instance;

        /** It has asked for services by name, so it depends on which there are. */
        private boolean looksUp;

        private Part(String name, @Nullable ServicePlan service) {
            this.name = name;
            this.service = service;
        }
    }

    Components(Shared shared, List<ServicePlan> servicePlans) {
        this.shared = shared;
        this.plans = byPath(servicePlans);
    }

    /** It holds no lock while the constructor runs, which may be slow. */
    Object processor(Node node) {
        Part part = new Part(node.plan.path(), null);
        ComponentContext context = new ComponentContext(shared, this, part, node.plan.path(), node.log, node);
        synchronized (this) {
            processors.put(node, part);
        }
        contexts.put(node, context);
        if (node instanceof SourceNode source) {
            source.maker = () -> remake(part, node);
        }
        return make(part, node.plan.factory(), context);
    }

    /** The new instance uses the services of the old, so none is closed in between. */
    private Object remake(Part part, Node node) {
        remove(part::equals).forEach(this::close);
        ComponentContext context = new ComponentContext(shared, this, part, node.plan.path(), node.log, node);
        contexts.replace(node, context);
        return make(part, node.plan.factory(), context);
    }

    Map<String, String> reports(Node node) {
        return Optional.ofNullable(contexts.get(node))
                .map(ComponentContext::reports)
                .orElse(Map.of());
    }

    Map<String, List<Reading>> readings() {
        Map<String, List<Reading>> readings = new HashMap<>();
        Stream.concat(contexts.values().stream(), serviceContexts.values().stream())
                .forEach(context -> readings.put(context.path(), context.readings()));
        return readings;
    }

    /** Looks from a component's own group outwards, first for a name and then for an imported id. */
    synchronized Optional<Object> find(Part user, String nameOrId) {
        user.looksUp = true;
        String from = user.name;
        for (int end = from.lastIndexOf('/'); ; end = from.lastIndexOf('/', end - 1)) {
            String group = from.substring(0, end + 1);
            Optional<ServicePlan> found = Optional.ofNullable(plans.get(group + nameOrId))
                    .or(() -> plans.values().stream()
                            .filter(plan ->
                                    plan.path().startsWith(group) && plan.ids().contains(nameOrId))
                            .findFirst());
            if (found.isPresent() || end < 0) {
                return found.map(plan -> service(user, plan.path()));
            }
        }
    }

    /** The services that a component can name, with their ids. A nearer one hides another of the same name. */
    synchronized Map<String, Set<String>> named(Part user, Class<?> type) {
        user.looksUp = true;
        String from = user.name;
        Map<String, Set<String>> found = new TreeMap<>();
        for (int end = from.lastIndexOf('/'); ; end = from.lastIndexOf('/', end - 1)) {
            String group = from.substring(0, end + 1);
            plans.forEach((path, plan) -> {
                if (path.matches(Pattern.quote(group) + "[^/#]+") && type.isAssignableFrom(plan.type())) {
                    found.putIfAbsent(path.substring(group.length()), plan.ids());
                }
            });
            if (end < 0) {
                return found;
            }
        }
    }

    synchronized Object shared(Part user, String key, Supplier<?> factory) {
        Part part = sharedObjects.get(key);
        if (part == null) {
            part = new Part(key, null);
            remember(part, factory.get());
            // A service's client holds on to the service's own settings, such as its login.
            part.uses.addAll(user.service == null ? Set.of() : user.uses);
            sharedObjects.put(key, part);
        }
        user.uses.add(part);
        return instanceOf(part);
    }

    /** The paths of the processors that use a service which other plans change or remove. */
    synchronized Set<String> outdatedBy(List<ServicePlan> next) {
        return processors.values().stream()
                .filter(outdated(byPath(next)))
                .map(part -> part.name)
                .collect(Collectors.toSet());
    }

    /** Closes some processors, and the services that other plans change. Later ones are made from those plans. */
    void retire(List<Node> nodes, List<ServicePlan> next) {
        List<Part> closing;
        synchronized (this) {
            Set<Part> gone = new HashSet<>();
            for (Node node : nodes) {
                contexts.remove(node);
                Optional.ofNullable(processors.remove(node)).ifPresent(gone::add);
            }
            Set<Part> staying = new HashSet<>(processors.values());
            Predicate<Part> outdated = outdated(byPath(next));
            closing = remove(part -> gone.contains(part) || (!staying.contains(part) && outdated.test(part)));
            plans = byPath(next);
        }
        closing.forEach(this::close);
    }

    /** Closes what no processor uses any more. */
    void closeUnused() {
        List<Part> closing;
        synchronized (this) {
            Set<Part> used = new HashSet<>();
            processors.values().forEach(part -> markUsed(part, used));
            closing = remove(part -> !used.contains(part));
        }
        closing.forEach(this::close);
    }

    void close() {
        remove(part -> true).forEach(this::close);
    }

    private void close(Part part) {
        try {
            if (part.instance instanceof AutoCloseable closeable) {
                closeable.close();
            }
        } catch (Exception | LinkageError e) {
            shared.environment.logs().apply(part.name).warn("Did not close cleanly: " + Trouble.describe(e));
        }
    }

    /** Forgets some parts, and gives them with the newest first. */
    private synchronized List<Part> remove(Predicate<Part> which) {
        List<Part> removed = made.stream().filter(which).collect(Collectors.toCollection(ArrayList::new));
        Set<Part> gone = new HashSet<>(removed);
        made.removeIf(gone::contains);
        services.values().removeIf(gone::contains);
        serviceContexts.keySet().removeAll(gone);
        sharedObjects.values().removeIf(gone::contains);
        Collections.reverse(removed);
        return removed;
    }

    private Predicate<Part> outdated(Map<String, ServicePlan> next) {
        boolean renamed = !names(plans).equals(names(next));
        return part -> {
            Set<Part> used = new HashSet<>();
            markUsed(part, used);
            return used.stream()
                    .anyMatch(each -> (each.looksUp && renamed)
                            || (each.service != null && differs(each.service, next.get(each.name))));
        };
    }

    private static boolean differs(ServicePlan plan, @Nullable ServicePlan next) {
        return next == null
                || !plan.type().equals(next.type())
                || !plan.definition().meansTheSameAs(next.definition());
    }

    /** What a look-up by name can tell apart. A service that is defined in place has no name. */
    private static Set<List<?>> names(Map<String, ServicePlan> plans) {
        return plans.values().stream()
                .filter(plan -> !plan.path().contains("#") || !plan.ids().isEmpty())
                .<List<?>>map(plan -> List.of(plan.path(), plan.ids(), plan.type()))
                .collect(Collectors.toSet());
    }

    private static void markUsed(Part part, Set<Part> used) {
        if (used.add(part)) {
            part.uses.forEach(each -> markUsed(each, used));
        }
    }

    private synchronized Object service(Part user, String path) {
        Part part = services.get(path);
        if (part == null) {
            ServicePlan plan = Optional.ofNullable(plans.get(path)).orElseThrow();
            part = new Part(path, plan);
            Log log = new DiscreetLog(shared.environment.logs().apply(path), plan.definition()::redact);
            ComponentContext context = new ComponentContext(shared, this, part, path, log, null);
            make(part, plan.factory(), context);
            serviceContexts.put(part, context);
            services.put(path, part);
        }
        user.uses.add(part);
        return instanceOf(part);
    }

    private Object make(Part part, Factory factory, ComponentContext context) {
        try {
            return remember(part, factory.create(context, path -> service(part, path)));
        } catch (RefusedException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            String why = e instanceof IllegalArgumentException ? e.getMessage() : Trouble.describe(e);
            throw new RefusedException("'" + context.path() + "' cannot start: " + why, e);
        }
    }

    private synchronized Object remember(Part part, Object instance) {
        part.instance = instance;
        made.add(part);
        return instance;
    }

    private static Object instanceOf(Part part) {
        return Objects.requireNonNull(part.instance);
    }

    private static Map<String, ServicePlan> byPath(List<ServicePlan> plans) {
        Map<String, ServicePlan> byPath = new HashMap<>();
        plans.forEach(plan -> byPath.put(plan.path(), plan));
        return byPath;
    }
}
