package dev.millrace.cluster.data;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Configurable;
import org.jspecify.annotations.Nullable;

/**
 * Lets a consumer group agree on a {@link Placement}. It assigns no partition: ballots and placements travel as the
 * group's user data. It is public only because Kafka makes it by reflection.
 */
public final class Assignor implements ConsumerPartitionAssignor, Configurable {
    /** The consumer's setting that holds its {@link Group}. */
    static final String GROUP = "millrace.group";

    private @Nullable Group group;

    @Override
    public void configure(Map<String, ?> settings) {
        group = (Group) settings.get(GROUP);
    }

    @Override
    public String name() {
        return "millrace";
    }

    @Override
    public ByteBuffer subscriptionUserData(Set<String> topics) {
        return Objects.requireNonNull(group).rejoining().pack();
    }

    @Override
    public GroupAssignment assign(Cluster metadata, GroupSubscription subscriptions) {
        Map<String, Subscription> members = subscriptions.groupSubscription();
        ByteBuffer placement = Placer.place(members.values().stream()
                        .map(member -> Ballot.unpack(member.userData()))
                        .toList())
                .pack();
        Map<String, Assignment> assignments = new HashMap<>();
        members.keySet().forEach(id -> assignments.put(id, new Assignment(List.of(), placement.duplicate())));
        return new GroupAssignment(assignments);
    }

    @Override
    public void onAssignment(Assignment assignment, ConsumerGroupMetadata metadata) {
        Objects.requireNonNull(group).joined(Placement.unpack(assignment.userData()), metadata.memberId());
    }
}
