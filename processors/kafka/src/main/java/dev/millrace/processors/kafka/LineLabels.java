package dev.millrace.processors.kafka;

import dev.millrace.api.DataException;
import dev.millrace.api.Expression.Scope;
import dev.millrace.api.FlowFile;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The labels of one FlowFile's lines. Neighbours with equal attributes share one. */
final class LineLabels {
    private final PublishKafka.Settings settings;
    private final FlowFile flowFile;
    private final boolean isDeterministic;
    private @Nullable Map<String, String> labelled;
    private @Nullable Label label;

    LineLabels(PublishKafka.Settings settings, FlowFile flowFile) {
        this.settings = settings;
        this.flowFile = flowFile;
        this.isDeterministic = Label.isDeterministic(settings);
    }

    /** Throws {@link DataException} where an expression gives what Kafka cannot take. */
    Label of(Map<String, String> attributes) {
        Label known = label;
        if (known == null || !isDeterministic || !attributes.equals(labelled)) {
            known = Label.of(settings, Scope.of(flowFile.withOnly(attributes)), attributes);
            label = known;
            labelled = attributes;
        }
        return known;
    }
}
