package dev.millrace.monitor.status;

import dev.millrace.api.settings.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole flow at one moment. */
@Doc("The figures of the whole flow, about a second old at most.")
public record FlowStatus(
        @Doc("When these figures were taken.") Instant time,
        @Doc("When counting began.") Instant started,

        @Doc("The flow's revision at the time of the request.")
        long revision,

        @Doc("The whole flow as one group, whose path is empty.")
        GroupView total,

        List<GroupView> groups,
        List<ProcessorView> processors,
        List<ConnectionView> connections,
        List<DestinationView> destinations,

        @Doc("What holds data up, worst first. Empty while nothing does.")
        List<Bottleneck> bottlenecks,

        @Doc("The logins that are failing.") List<LoginFault> loginFaults,

        @Doc("Whether the data folder has failed, and the engine is going back to what is durable.")
        boolean storageFailing,

        @Doc("The share of its cores that this process uses, from 0 to 1.")
        double cpu,

        @Doc("The id of the newest bulletin.") @Nullable Long lastBulletinId,

        @Doc("Only in a cluster, whose nodes' figures these are the sums of.") @Nullable
        NodeCount nodes) {
    /** How much of a cluster the figures cover. A node that was stopped cleanly is not missed. */
    public record NodeCount(int answered, int missing) {}

    public FlowStatus withRevision(long current) {
        return new FlowStatus(
                time,
                started,
                current,
                total,
                groups,
                processors,
                connections,
                destinations,
                bottlenecks,
                loginFaults,
                storageFailing,
                cpu,
                lastBulletinId,
                nodes);
    }
}
