package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.translate.References.Reading;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A processor or service while a {@link Mapping} takes its properties and gives it settings. */
public final class Component {
    final Element element;
    final Scope scope;
    final String name;
    final Settings settings = new Settings();

    /** NiFi's relationships that Millrace has too, the default one first. */
    final Set<String> relationships = new LinkedHashSet<>(List.of("success", "failure"));

    /** Those that keep their FlowFiles when nothing takes them. */
    final Set<String> failures = new LinkedHashSet<>(List.of("failure"));

    /** NiFi's relationships for an outage. Nothing comes out of them here, as the data waits. */
    final Set<String> outages = new LinkedHashSet<>();

    Node.@Nullable Fields addedAttributes;

    @Nullable
    Property pollingInterval;

    /** The names here of the relationships that NiFi calls otherwise, by NiFi's names. */
    final Map<String, List<String>> aliases = new HashMap<>();

    final Trace trace = new Trace();

    /** Its type here, where that is not its mapping's. */
    @Nullable
    String otherType;

    /** Its place among the connections, which a service has not. */
    @Nullable
    Vertex vertex;

    boolean ignoresLoop;
    boolean keepsTasks;

    private final Translation translation;
    private final Element properties;
    private final Set<String> untaken;

    /** The sensitive properties that the file describes, gives no value, and that no mapping has asked for yet. */
    private final Set<String> withheld;

    private final Set<String> superseded = new LinkedHashSet<>();
    private boolean broken;

    Component(Element element, Scope scope, String name, Translation translation) {
        this.element = element;
        this.scope = scope;
        this.name = name;
        this.translation = translation;
        this.properties = element.object("properties");
        this.untaken = new TreeSet<>(properties.keys());
        this.withheld = new TreeSet<>(element.texts("sensitiveProperties"));
        withheld.removeAll(untaken);
    }

    /**
     * Takes the property that has the first of these names. NiFi 2 renamed many from {@code record-reader} to {@code
     * Record Reader}, so the former spelling of each name is tried too.
     */
    public Property property(String... names) {
        trace.taken(names);
        return take(names);
    }

    private Property take(String... names) {
        List<String> spellings = Stream.concat(
                        Stream.of(names), Stream.of(names).map(Component::hyphenated))
                .toList();
        spellings.forEach(withheld::remove);
        Optional<String> key = spellings.stream().filter(properties::has).findFirst();
        key.ifPresent(untaken::remove);
        return key.map(found -> at(found, names[0]))
                .orElseGet(() -> new Property(this, names[0], null, location(), Reading.EXPRESSION));
    }

    /** Takes the remaining properties whose names start with a prefix, under the rest of their names. */
    public List<Property> dynamic(String prefix) {
        trace.dynamic(prefix);
        List<String> keys =
                untaken.stream().filter(key -> key.startsWith(prefix)).toList();
        keys.forEach(untaken::remove);
        return keys.stream().map(key -> at(key, key.substring(prefix.length()))).toList();
    }

    /**
     * Like {@link #dynamic}, for a type whose users may mark such properties as sensitive. An export has only the names of
     * those, so they count as encrypted. The type's own secrets must have been taken.
     */
    public List<Property> dynamicOrSensitive(String prefix) {
        withheld.stream().filter(key -> key.startsWith(prefix)).forEach(untaken::add);
        withheld.removeAll(untaken);
        return dynamic(prefix);
    }

    /** Takes properties that only tune, and reports those that are set. */
    public void superseded(String... names) {
        for (String each : names) {
            trace.superseded(each);
            if (take(each).isSet()) {
                supersede(each);
            }
        }
    }

    /** Takes properties that, with the values of the others, have no effect in NiFi either. */
    public void unused(String... names) {
        Stream.of(names).forEach(this::take);
    }

    /** Takes properties that the mapping translates only with certain values of the others, as NiFi reads them only then. */
    public void conditional(String... names) {
        Stream.of(names).forEach(this::property);
    }

    /** Leaves the remaining properties unjudged, in a component that has an error already. */
    public void excuseTheRest() {
        if (broken) {
            untaken.clear();
        }
    }

    /** Refuses every property whose name starts with a prefix. */
    public void refuseAll(String prefix, String advice) {
        dynamic(prefix).forEach(each -> each.named(prefix + each.name()).refuse(advice));
        trace.refused(prefix + "*");
    }

    /** Sets a setting. A path such as {@code cluster.masters} is one of an inner mapping. */
    public void set(String path, Node value) {
        settings.set(path, value);
    }

    public void set(String path, String literal) {
        set(path, Nodes.literal(literal, location()));
    }

    /** Sets an inner mapping that is there even if it gets no settings. */
    public void setEmpty(String path) {
        set(path, Nodes.fields(location()).build());
    }

    /** Whether a setting, or one inside it, is set. */
    public boolean has(String path) {
        return settings.has(path);
    }

    /** Sets a mapping from the names of properties to their values, unless there are none. */
    public void setEach(String path, List<Property> entries, Function<Property, Node> value) {
        Nodes.Builder mapping = Nodes.fields(location());
        entries.forEach(entry -> mapping.put(Nodes.escape(entry.name()), value.apply(entry)));
        if (!mapping.isEmpty()) {
            set(path, mapping.build());
        }
    }

    /** Names the relationships besides {@code failure}, if they are not just {@code success}. */
    public void relationships(List<String> names) {
        relationships.clear();
        relationships.addAll(names);
        relationships.addAll(failures);
    }

    /** Adds relationships that are kinds of failure. */
    public void failures(String... names) {
        failures.addAll(List.of(names));
        relationships.addAll(List.of(names));
    }

    /** Names NiFi's relationships for an outage. */
    public void outages(String... names) {
        outages.addAll(List.of(names));
    }

    /** Gives NiFi's name for what is {@code failure} here. */
    public void failureIsCalled(String nifiName) {
        relationshipIsCalled("failure", nifiName);
    }

    /** Gives NiFi's name for a relationship. Several of NiFi's may be one here, and the reverse. */
    public void relationshipIsCalled(String here, String nifiName) {
        aliases.computeIfAbsent(nifiName, key -> new ArrayList<>()).add(here);
    }

    /** Lets it fire, as NiFi does, if all its input comes from itself. Those connections are then left out. */
    public void firesDespiteLoop() {
        ignoresLoop = vertex != null
                && !vertex.incoming.isEmpty()
                && vertex.incoming.stream().allMatch(edge -> edge.from().equals(edge.to()));
        if (ignoresLoop) {
            note(
                    location(),
                    "its connection to itself is left out, as it has no other input. It tries again at each firing.");
        }
    }

    /** Carries Concurrent Tasks over, for a processor whose load on another system the engine cannot judge. */
    public void concurrentTasksTo(String setting) {
        keepsTasks = true;
        set(setting, element.text("concurrentlySchedulableTaskCount", "1"));
    }

    /** Makes it another type than its mapping says. */
    public void becomes(String type) {
        otherType = type;
    }

    /** The other processors that feed it, through any funnels and ports. */
    public List<Neighbour> feeders() {
        return vertex == null ? List.of() : vertex.feeders();
    }

    /** The other processors that it feeds, through any funnels and ports. */
    public List<Neighbour> takers() {
        return vertex == null ? List.of() : vertex.takers();
    }

    /** Takes settings from the properties of a neighbour, whose own mapping answers for the rest of them. */
    public void adopt(Neighbour neighbour, Consumer<Component> mapping) {
        Component other = new Component(neighbour.element(), neighbour.scope, neighbour.name(), translation);
        mapping.accept(other);
        settings.setAll(other.settings);
        broken |= other.broken;
    }

    /** Adds a step behind the processor, which sets attributes that NiFi's would have set. */
    public void thenSet(Node.Fields attributes) {
        addedAttributes = attributes;
    }

    /** Keeps the source from firing more often than this, whatever its schedule. */
    public void pollsAtMost(Property interval) {
        pollingInterval = interval;
    }

    /** What NiFi keeps beside the properties, such as UpdateAttribute's advanced rules. */
    public Property annotation() {
        return new Property(
                this, "Advanced", element.text("annotationData", ""), element.placeOf("annotationData"), Reading.TEXT);
    }

    public Location location() {
        return element.placeOf("name");
    }

    /** Reports a fault that keeps this component from being translated. */
    public void error(Location place, String message) {
        broken = true;
        translation.problems.error(place, this + ": " + message);
    }

    public void warning(Location place, String message) {
        translation.problems.warning(place, this + ": " + message);
    }

    public void note(Location place, String message) {
        translation.problems.note(place, this + ": " + message);
    }

    /** The simple name of NiFi's class. */
    String nifiType() {
        return Translation.simpleType(element);
    }

    /** Whether an error has been reported for it, or for a service that it needs. */
    public boolean isBroken() {
        return broken;
    }

    void supersede(String what) {
        superseded.add(what);
    }

    /** Applies a mapping, and reports each property that it does not know. */
    void translate(Consumer<Component> mapping) {
        mapping.accept(this);
        trace.end();
        dynamic("").forEach(unknown -> unknown.refuse("Remove it if the flow can do without it."));
    }

    void reportSuperseded() {
        if (!superseded.isEmpty() && !broken) {
            note(location(), "superseded, as Millrace needs no such tuning: " + Suggestions.quoted(superseded) + ".");
        }
    }

    Optional<String> service(Property reference) {
        Optional<String> service = translation.services.use(reference, this);
        broken |= service.isEmpty();
        return service;
    }

    void absorb(Property reference, List<String> nifiTypes, Consumer<Component> mapping) {
        Optional<Component> service = translation.services.absorb(reference, this, nifiTypes, mapping);
        service.ifPresent(absorbed -> settings.setAll(absorbed.settings));
        broken |= service.isEmpty();
    }

    References references(Location place, Reading reading) {
        return new References(translation.parameters, translation.attributes, scope, place, reading);
    }

    Node missingSecret(String property, Location place) {
        String parameter = (hyphenated(name) + "." + hyphenated(property)).replaceAll("[^\\p{L}\\p{N}.-]", "");
        Parameters.Parameter secret =
                Parameters.secret(parameter, String.join(" ", element.ids()), Optional.empty(), place);
        return new Node.Text(translation.parameters.use(secret, scope), place);
    }

    private Property at(String key, String shownName) {
        return new Property(
                this, shownName, properties.text(key, "enc{}"), properties.placeOf(key), Reading.EXPRESSION);
    }

    private static String hyphenated(String words) {
        return words.toLowerCase(Locale.ROOT).replace(' ', '-');
    }

    @Override
    public String toString() {
        return name.equals(nifiType()) ? name : nifiType() + " '" + name + "'";
    }
}
