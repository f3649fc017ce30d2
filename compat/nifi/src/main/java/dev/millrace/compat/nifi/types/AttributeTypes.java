package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.read.Element;
import dev.millrace.compat.nifi.read.MalformedException;
import dev.millrace.compat.nifi.read.NifiFile;
import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The processors that set, test and log attributes. */
final class AttributeTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("UpdateAttribute", Role.TAKES_INPUT, AttributeTypes::update),
            new Mapping("RouteOnAttribute", Role.TAKES_INPUT, AttributeTypes::route),
            new Mapping("LogAttribute", Role.TAKES_INPUT, AttributeTypes::logAttribute),
            new Mapping("LogMessage", Role.TAKES_INPUT, AttributeTypes::logMessage));

    private static final String DELETE = "Delete Attributes Expression";
    private static final String BY_NAME = "Route to Property name";
    private static final String IF_ALL = "Route to 'match' if all match";
    private static final String IF_ANY = "Route to 'match' if any matches";

    private AttributeTypes() {}

    private static void update(Component c) {
        c.property("Store State").oneOf("Do not store state");
        c.unused("Stateful Variables Initial Value");
        c.superseded("Cache Value Lookup Cache Size", "canonical-value-lookup-cache-size");
        Property remove = c.property(DELETE);
        c.setEach("set", c.dynamic(""), Property::expression);
        remove.to("remove");
        if (!c.annotation().written().isBlank()) {
            try {
                rules(c, NifiFile.rules(c.annotation().written()));
            } catch (MalformedException e) {
                c.annotation().reject("holds rules that cannot be read. " + e.getMessage());
            }
        }
    }

    private static void rules(Component c, Element criteria) {
        Property advanced = c.annotation();
        Location place = advanced.location();
        List<Node> rules = new ArrayList<>();
        for (Element rule : criteria.objects("rules")) {
            Nodes.Builder set = Nodes.fields(place);
            for (Element action : rule.objects("actions")) {
                String attribute = action.text("attribute", "");
                if (attribute.equals(DELETE)) {
                    advanced.reject("has a rule that deletes attributes, which Millrace does not implement.");
                }
                set.put(Nodes.escape(attribute), advanced.expression(action.text("value", "")));
            }
            List<Node> conditions =
                    rule.texts("conditions").stream().map(advanced::expression).toList();
            rules.add(Nodes.fields(place)
                    .put("name", rule.text("name", ""))
                    .put("when", conditions.size() == 1 ? conditions.get(0) : new Node.Items(conditions, place))
                    .put("set", set.build())
                    .build());
        }
        if (!rules.isEmpty()) {
            c.set("rules", new Node.Items(rules, place));
            boolean clones = criteria.text("flowFilePolicy", "USE_CLONE").equals("USE_CLONE");
            c.set("several-rules", clones && rules.size() > 1 ? "copy" : "merge");
        }
    }

    private static void route(Component c) {
        String strategy = c.property("Routing Strategy").orElse(BY_NAME).oneOf(BY_NAME, IF_ALL, IF_ANY);
        List<Property> rules = c.dynamic("");
        c.setEach("rules", rules, Property::expression);
        List<String> relationships = new ArrayList<>();
        if (strategy.equals(BY_NAME)) {
            rules.forEach(rule -> relationships.add(rule.name()));
        } else {
            c.set("strategy", strategy.equals(IF_ALL) ? "all" : "any");
            relationships.add("matched");
        }
        relationships.add("unmatched");
        c.relationships(relationships);
    }

    private static void logAttribute(Component c) {
        c.property("Log Level")
                .toChoice(
                        "level",
                        Map.of("trace", "debug", "debug", "debug", "info", "info", "warn", "warn", "error", "error"));
        c.property("Log Prefix", "Log prefix").unless("").toExpression("prefix");
        c.property("Attributes to Log").plain().toList("attributes");
        c.property("Attributes to Log Regular Expression", "attributes-to-log-regex")
                .unless(".*")
                .plain()
                .to("pattern");
        c.property("Attributes to Ignore").plain().toList("ignore");
        c.property("Attributes to Ignore Regular Expression", "attributes-to-ignore-regex")
                .plain()
                .to("ignore-pattern");
        c.property("Log FlowFile Properties").to("properties");
        c.property("Log Payload").to("payload");
        c.property("Character Set").to("charset");
        c.property("Output Format").toChoice("one-line", Map.of("Line per Attribute", "false", "Single Line", "true"));
    }

    private static void logMessage(Component c) {
        c.property("Log Level").toExpression("level");
        c.property("Log Prefix").unless("").toExpression("prefix");
        c.property("Log Message").unless("").toExpression("message");
    }
}
