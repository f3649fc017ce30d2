package dev.millrace.engine.run;

/** One run of some stopped processors. Its identity tells it from a later run of the same ones. */
public final class Once {
    /** How many FlowFiles each may take. */
    final long ration;

    private Once(long ration) {
        this.ration = ration;
    }

    /** A source fires once, and any other processor takes one FlowFile. */
    static Once ofProcessor() {
        return new Once(1);
    }

    /** The sources fire once, and the others see that through, as in a batch job. */
    static Once ofGroup() {
        return new Once(Long.MAX_VALUE);
    }

    boolean isBatch() {
        return ration == Long.MAX_VALUE;
    }
}
