package dev.millrace.engine.run;

/** Whether a processor runs. */
public enum RunState {
    RUNNING,
    /** It is stopped, but for the one run that is in progress. */
    RUNNING_ONCE,
    /** It was stopped while the flow ran. A restart of the process starts it again. */
    STOPPED,
    /** The flow's file says that it does not run. */
    DISABLED
}
