package dev.millrace.compat.nifi.types;

import dev.millrace.compat.nifi.translate.Component;
import dev.millrace.compat.nifi.translate.Mapping;
import dev.millrace.compat.nifi.translate.Mapping.Role;
import dev.millrace.compat.nifi.translate.Property;
import java.util.List;
import java.util.Map;

/** The processors that slow a flow down, or end a loop in it. */
final class PaceTypes {
    static final List<Mapping> ALL = List.of(
            new Mapping("RetryFlowFile", Role.TAKES_INPUT, PaceTypes::retry),
            new Mapping("ControlRate", Role.TAKES_INPUT, PaceTypes::limit));

    private static final String DATA = "data rate";
    private static final String COUNT = "flowfile count";
    private static final String EITHER = "data rate or flowfile count";
    private static final String ROUTE = "Route to 'rate exceeded'";

    private PaceTypes() {}

    private static void retry(Component c) {
        c.failures("retries_exceeded");
        c.relationships(List.of("retry"));
        c.property("Retry Attribute").atStart().to("attribute");
        c.property("Maximum Retries").toExpression("max-retries");
        c.property("Penalize Retries").to("penalize");
        c.property("Fail on Nonnumerical Overwrite", "Fail on Non-numerical Overwrite")
                .to("fail-on-text");
        c.property("Reuse Mode").toChoice("reuse", Map.of("fail", "fail", "warn", "warn", "reset", "reset"));
        c.setEach("when-exceeded", c.dynamic(""), Property::expression);
    }

    private static void limit(Component c) {
        String criteria =
                c.property("Rate Control Criteria").orElse(DATA).oneOf(DATA, COUNT, EITHER, "attribute value");
        Property rate = c.property("Maximum Rate");
        Property size = c.property("Maximum Data Rate");
        Property count = c.property("Maximum FlowFile Rate");
        Property attribute = c.property("Rate Controlled Attribute");
        switch (criteria) {
            case DATA -> (size.isSet() ? size : rate).required().to("max-size");
            case COUNT -> (count.isSet() ? count : rate).required().to("max-count");
            case EITHER -> {
                size.required().to("max-size");
                count.required().to("max-count");
            }
            default -> {
                rate.required().to("max-sum");
                attribute.required().plain().to("sum-of");
            }
        }
        c.property("Time Duration").to("per");
        c.property("Grouping Attribute").plain().to("group-by");
        if (c.property("Rate Exceeded Strategy").oneOf("Hold FlowFile", ROUTE).equals(ROUTE)) {
            c.set("excess", "route");
            c.relationships(List.of("success", "rate exceeded"));
        }
    }
}
