package dev.millrace.processors.core;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.DataSize;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Routed;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

@Processor(relationships = RouteOnAttribute.UNMATCHED)
@Doc("""
        Routes FlowFiles by regular expressions on their content. A copy goes to the relationship named after each \
        rule that matches, which is noted in the attribute `RouteOnContent.Route`. An expression that runs away is \
        stopped, and fails its FlowFile.

        A crash loses and repeats nothing.""")
@Example(title = "Set aside reports of errors", yaml = "rules: {errors: 'ERROR|FATAL'}")
public final class RouteOnContent implements Step {
    public record Settings(
            @Doc("Regular expressions by name. An attribute's value in one is matched as plain text.")
            Map<String, Expression> rules,

            @Doc("Whether a rule must match all of the text, and not just occur in it.") @Default("false")
            boolean whole,

            @Doc(Head.MAX_SIZE_DOC) @Default("1 MB") @Max("1 GB")
            DataSize maxSize,

            @Doc(Head.CHARSET_DOC) @Default("UTF-8") Charset charset)
            implements Routed, Checked {
        @Override
        public List<String> relationships() {
            return List.copyOf(rules.keySet());
        }

        @Override
        public void check(Findings findings) {
            RulePattern.check(rules, findings);
            if (rules.containsKey(RouteOnAttribute.UNMATCHED)) {
                findings.error("rules", "'unmatched' takes what no rule does. Give the rule another name.");
            }
        }
    }

    private final Settings settings;
    private final Map<String, RulePattern> rules = new LinkedHashMap<>();

    public RouteOnContent(Settings settings) {
        this.settings = settings;
        settings.rules().forEach((name, rule) -> rules.put(name, new RulePattern(rule, 0, Pattern::quote)));
    }

    @Override
    public void apply(FlowFile input, Outputs outputs) throws IOException {
        String text = Head.of(input, settings.maxSize(), settings.charset());
        List<String> routes = new ArrayList<>();
        rules.forEach((name, rule) -> {
            GuardedMatcher matcher = rule.matcher(input).reset(text);
            if (settings.whole() ? matcher.matches() : matcher.find()) {
                routes.add(name);
            }
        });
        RouteOnAttribute.copyTo(
                routes.isEmpty() ? List.of(RouteOnAttribute.UNMATCHED) : routes,
                "RouteOnContent.Route",
                input,
                outputs);
    }
}
