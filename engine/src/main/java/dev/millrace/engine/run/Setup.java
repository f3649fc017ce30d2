package dev.millrace.engine.run;

import dev.millrace.flow.plan.Plan;
import java.util.Map;

/**
 * What is to run.
 *
 * @param plan has the stopped processors disabled, since below this point the two are the same
 * @param once the processors that run only once, by their paths
 */
public record Setup(Plan plan, Map<String, Once> once) {}
