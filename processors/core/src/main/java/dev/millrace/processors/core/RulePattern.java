package dev.millrace.processors.core;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.GuardedMatcher;
import dev.millrace.api.settings.Checked;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A rule's regular expression, which may depend on attributes. It is compiled again only when it changes. */
final class RulePattern {
    private final Expression rule;
    private final int flags;
    private final UnaryOperator<String> escape;
    private volatile @Nullable Pattern last;

    RulePattern(Expression rule, int flags, UnaryOperator<String> escape) {
        this.rule = rule;
        this.flags = flags;
        this.escape = escape;
    }

    /** Reports the rules that are faulty whatever the attributes. */
    static void check(Map<String, Expression> rules, Checked.Findings findings) {
        rules.forEach((name, rule) -> {
            try {
                rule.constant().ifPresent(text -> compile(text, 0));
            } catch (DataException e) {
                findings.error("rules", "The rule '" + name + "' is faulty. " + e.getMessage());
            }
        });
    }

    GuardedMatcher matcher(FlowFile input) {
        String text = rule.evaluate(Expression.Scope.of(input), escape);
        Pattern pattern = last;
        if (pattern == null || !pattern.pattern().equals(text)) {
            pattern = compile(text, flags);
            last = pattern;
        }
        return new GuardedMatcher(pattern);
    }

    private static Pattern compile(String text, int flags) {
        try {
            return Pattern.compile(text, flags);
        } catch (PatternSyntaxException e) {
            throw new DataException("'" + text + "' is no regular expression: " + e.getDescription() + ".", e);
        }
    }
}
