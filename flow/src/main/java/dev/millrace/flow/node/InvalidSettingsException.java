package dev.millrace.flow.node;

import dev.millrace.flow.model.Problem;
import dev.millrace.flow.model.Problems;
import java.util.stream.Collectors;

/** Settings were refused, and none of them has been applied. The message has a line for each fault. */
public final class InvalidSettingsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private InvalidSettingsException(String message) {
        super(message);
    }

    static void throwOnErrors(Problems problems) {
        if (problems.hasErrors()) {
            throw new InvalidSettingsException(problems.sorted().stream()
                    .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                    .map(NodeSettings::describe)
                    .collect(Collectors.joining("\n")));
        }
    }
}
