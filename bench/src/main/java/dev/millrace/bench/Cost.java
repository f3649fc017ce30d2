package dev.millrace.bench;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What one pass took.
 *
 * @param megabytesResident the process's highest so far
 * @param megabytesWritten to any file or socket, its output included, or NaN if that is not known
 */
record Cost(double seconds, double cpuSeconds, double megabytesResident, double megabytesWritten) {
    /** A pass as the peers' {@code run.py} prints it. */
    static Cost of(JsonNode pass) {
        return new Cost(
                pass.get("wall_s").asDouble(),
                pass.get("cpu_s").asDouble(),
                pass.path("peak_rss_mb").asDouble(Double.NaN),
                (pass.path("repo_bytes").asDouble(Double.NaN)
                                + pass.path("out_bytes").asDouble())
                        / (1 << 20));
    }
}
