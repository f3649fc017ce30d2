package dev.millrace.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a processor. Every processor also has the relationship {@code failure}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Processor {
    /** Where results go. A connection that names none takes the first. One that nobody wired drops its FlowFiles. */
    String[] relationships() default {"success"};

    /** Further relationships that, like {@code failure}, keep their FlowFiles in a durable queue unless wired. */
    String[] failures() default {};

    /** How often a {@link Source} fires when the flow gives it no schedule. */
    String every() default "1s";

    /** What a crash can do to the data that passes here. Settings may lower it: see {@code Guaranteed}. */
    Guarantee guarantee() default Guarantee.EXACTLY_ONCE;

    /** Whether a {@link Task} touches nothing outside the flow, as a step does not, so that a flow's tests run it. */
    boolean inside() default false;

    /** Whether a {@link Source} runs on one node of a cluster unless the flow says otherwise. */
    boolean oneNode() default false;

    /**
     * Whether it only reads, so that another node of a cluster may do its work again. A step, and a sink that writes each
     * key once, need not say so. Settings may decide: see {@code Redoable}.
     */
    boolean redoable() default false;
}
