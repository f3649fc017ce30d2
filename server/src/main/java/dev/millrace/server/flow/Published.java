package dev.millrace.server.flow;

/**
 * A revision as a cluster keeps it.
 *
 * @param yaml the text that runs, secrets included
 */
record Published(RevisionText masked, String yaml) {
    long number() {
        return masked.revision().number();
    }

    @Override
    public String toString() {
        return "revision " + number();
    }
}
