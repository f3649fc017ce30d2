package dev.millrace.processors.core;

import dev.millrace.api.Expression;
import dev.millrace.api.Expression.Scope;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.Workspace;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Routed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@Processor(relationships = RouteOnAttribute.UNMATCHED)
@Doc("""
        Routes FlowFiles by rules on their attributes. The relationship taken is noted in the attribute \
        `RouteOnAttribute.Route`.

        A crash loses and repeats nothing.""")
@Example(title = "Pick out logs and large files", yaml = """
        rules:
          log: ${filename:endsWith('.log')}
          large: ${fileSize:gt(1000000)}""")
public final class RouteOnAttribute implements Step {
    static final String UNMATCHED = "unmatched";
    private static final String MATCHED = "matched";

    public enum Strategy {
        EACH,
        ALL,
        ANY;

        /** Where something goes for which these rules hold, out of so many. */
        List<String> routes(List<String> holding, int rules) {
            return switch (this) {
                case EACH -> holding.isEmpty() ? List.of(UNMATCHED) : holding;
                case ALL -> List.of(holding.size() == rules ? MATCHED : UNMATCHED);
                case ANY -> List.of(holding.isEmpty() ? UNMATCHED : MATCHED);
            };
        }
    }

    public record Settings(
            @Doc("Expressions by name. A rule holds when it gives `true`.")
            Map<String, Expression> rules,

            @Doc("""
                    `each` sends a copy to the relationship named after each rule that holds. `all` and `any` send the \
                    FlowFile to `matched` when all rules hold, or any does.""") @Default("each") Strategy strategy)
            implements Routed, Checked {
        @Override
        public List<String> relationships() {
            return strategy == Strategy.EACH ? List.copyOf(rules.keySet()) : List.of(MATCHED);
        }

        @Override
        public void check(Findings findings) {
            rules.forEach((name, rule) -> {
                if (strategy == Strategy.EACH && name.equals(UNMATCHED)) {
                    findings.error("rules", "'unmatched' takes what no rule does. Give the rule another name.");
                } else if (strategy == Strategy.EACH && name.equals(Workspace.FAILURE)) {
                    findings.warning("rules", "The rule 'failure' shares its relationship with FlowFiles that fail.");
                }
                if (rule.constant()
                        .filter(text -> !text.trim().matches("(?i)true|false"))
                        .isPresent()) {
                    findings.error(
                            "rules",
                            "The rule '" + name + "' is plain text, so it never holds. Write an expression, such as "
                                    + "${filename:endsWith('.log')}.");
                }
            });
        }
    }

    private final Settings settings;

    public RouteOnAttribute(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) {
        Scope scope = Scope.of(input);
        List<String> holding = new ArrayList<>();
        settings.rules().forEach((name, rule) -> {
            if (Boolean.parseBoolean(rule.evaluate(scope).trim())) {
                holding.add(name);
            }
        });
        copyTo(settings.strategy().routes(holding, settings.rules().size()), "RouteOnAttribute.Route", input, outputs);
    }

    /** Sends a copy to each relationship, which is noted in an attribute. */
    static void copyTo(List<String> routes, String attribute, FlowFile input, Outputs outputs) {
        for (int i = 0; i < routes.size(); i++) {
            FlowFile copy = i == 0 ? input : outputs.fork(input, input.content());
            outputs.route(copy.with(attribute, routes.get(i)), routes.get(i));
        }
    }
}
