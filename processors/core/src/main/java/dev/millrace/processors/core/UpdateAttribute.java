package dev.millrace.processors.core;

import dev.millrace.api.Expression;
import dev.millrace.api.Expression.Scope;
import dev.millrace.api.FlowFile;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

@Processor
@Doc("""
        Sets and removes attributes. Every expression sees the attributes of the input, so one cannot use the result \
        of another. An event keeps those attributes in which it differs from its FlowFile.

        A rule that applies adds its attributes to those of `set`, over which they win, and puts its name in \
        `UpdateAttribute.matchedRule`.

        A crash loses and repeats nothing.""")
@Example(title = "Stamp the day and drop scratch attributes", yaml = """
        set:
          day: ${now():format('yyyyMMdd')}
          kind: access
        remove: 'tmp\\..*'""")
@Example(title = "Give large files a low priority", yaml = """
        set: {priority: 1}
        rules:
          - {name: large, when: "${fileSize:gt(1000000)}", set: {priority: 9}}""")
public final class UpdateAttribute implements Step {
    private static final String IDENTITY = "uuid";
    private static final String MATCHED_RULE = "UpdateAttribute.matchedRule";

    /** What is done when several rules apply. */
    public enum SeveralRules {
        MERGE,
        COPY
    }

    public record Rule(
            @Doc("What the rule is called.") String name,

            @Doc("Conditions, which must all give `true`.") List<Expression> when,

            @Doc("The attributes that the rule sets.") Map<String, Expression> set) {
        boolean appliesTo(Scope scope) {
            return when.stream()
                    .allMatch(condition ->
                            Boolean.parseBoolean(condition.evaluate(scope).strip()));
        }
    }

    public record Settings(
            @Doc("The attributes to add or replace, by name.")
            Map<String, Expression> set,

            @Doc("Attributes of the input whose whole name matches are removed, even if `set` names them.")
            Optional<Pattern> remove,

            @Doc("Attributes that are set only under conditions.")
            List<Rule> rules,

            @Doc("If several rules apply: `merge` them, with the last one winning, or send a `copy` of the FlowFile for"
                    + " each.")
            @Default("merge")
            SeveralRules severalRules)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (set.containsKey(IDENTITY)) {
                findings.warning("set", "'uuid' identifies a FlowFile and stays as it is. Choose another name.");
            }
        }
    }

    private final Map<String, Expression> set;
    private final Optional<Pattern> remove;
    private final List<Rule> rules;
    private final SeveralRules severalRules;

    public UpdateAttribute(Settings settings) {
        set = new LinkedHashMap<>(settings.set());
        set.remove(IDENTITY);
        remove = settings.remove();
        rules = settings.rules();
        severalRules = settings.severalRules();
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) {
        Scope scope = Scope.of(input);
        List<Rule> matched = rules.isEmpty()
                ? rules
                : rules.stream().filter(rule -> rule.appliesTo(scope)).toList();
        if (severalRules == SeveralRules.MERGE || matched.size() < 2) {
            outputs.route(updated(input, matched), "success");
            return;
        }
        for (int index = 0; index < matched.size(); index++) {
            FlowFile copy = index == 0 ? input : outputs.fork(input, input.content());
            outputs.route(updated(copy, List.of(matched.get(index))), "success");
        }
    }

    private FlowFile updated(FlowFile input, List<Rule> matched) {
        Scope scope = Scope.of(input);
        Map<String, String> attributes = remove.isPresent() ? new HashMap<>(input.attributes()) : new HashMap<>();
        Map<String, Expression> values = matched.isEmpty() ? set : new LinkedHashMap<>(set);
        for (Rule rule : matched) {
            values.putAll(rule.set());
            values.remove(IDENTITY);
            attributes.put(MATCHED_RULE, rule.name());
        }
        values.forEach((name, value) -> attributes.put(name, value.evaluate(scope)));
        if (remove.isPresent()) {
            GuardedMatcher matcher = new GuardedMatcher(remove.get());
            for (String name : input.attributes().keySet()) {
                if (matcher.reset(name).matches()) {
                    attributes.remove(name);
                }
            }
        }
        return remove.isPresent() ? input.withOnly(attributes) : input.with(attributes);
    }
}
