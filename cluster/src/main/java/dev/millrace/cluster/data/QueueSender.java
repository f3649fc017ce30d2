package dev.millrace.cluster.data;

import dev.millrace.api.UnavailableException;
import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.cluster.Parcel;
import dev.millrace.engine.cluster.Sender;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Sends over one crossing. Its mark is the offset of a group that only this data folder uses. */
final class QueueSender implements Sender {
    static final String ID = "send.";

    private final ClusterLink link;
    private final Crossing crossing;
    private final String group;
    private final TopicPartition place;
    private final Courier courier;

    QueueSender(ClusterLink link, Routes routes, Crossing crossing, String token) {
        this.link = link;
        this.crossing = crossing;
        this.group = groupOf(link, token);
        this.place = placeOf(link, crossing.name());
        boolean compress = crossing.balance().orElseThrow().compress();
        this.courier = courier(link, routes, crossing.name(), token, compress);
    }

    /** Ends the transaction that a sender may have left open, and reads the mark. */
    static Optional<Mark> lastMark(ClusterLink link, Routes routes, String crossing, String token) {
        courier(link, routes, crossing, token, false).close();
        return read(link, groupOf(link, token), placeOf(link, crossing));
    }

    @Override
    public Optional<Mark> lastMark() {
        try {
            return read(link, group, place);
        } catch (KafkaException e) {
            throw unavailable(e);
        }
    }

    @Override
    @SuppressWarnings("removal") // A group that has no member has no consumer to get this from.
    public void send(List<Parcel> parcels, Mark mark) {
        OffsetAndMetadata offset =
                new OffsetAndMetadata(mark.sequence(), mark.id().toString());
        try {
            courier.send(
                    Map.of(crossing, parcels),
                    producer ->
                            producer.sendOffsetsToTransaction(Map.of(place, offset), new ConsumerGroupMetadata(group)));
        } catch (KafkaException e) {
            throw unavailable(e);
        }
    }

    @Override
    public void close() {
        courier.close();
    }

    private static Courier courier(ClusterLink link, Routes routes, String crossing, String token, boolean compress) {
        String id = ID + link.node().id() + "." + Route.suffixOf(crossing);
        return new Courier(
                link, routes, id, compress, new Courier.Reach(List.of(crossing), Optional.of(groupOf(link, token))));
    }

    private static String groupOf(ClusterLink link, String token) {
        return link.clients().name("sent." + token);
    }

    private static TopicPartition placeOf(ClusterLink link, String crossing) {
        return new TopicPartition(link.clients().name(Route.suffixOf(crossing)), 0);
    }

    private static Optional<Mark> read(ClusterLink link, String group, TopicPartition place) {
        ListConsumerGroupOffsetsOptions stable = new ListConsumerGroupOffsetsOptions().requireStable(true);
        return Optional.ofNullable(Clients.await(link.clients()
                                .admin()
                                .listConsumerGroupOffsets(group, stable)
                                .partitionsToOffsetAndMetadata())
                        .get(place))
                .map(offset -> new Mark(offset.offset(), UUID.fromString(offset.metadata())));
    }

    private UnavailableException unavailable(KafkaException fault) {
        return link.clients().unavailable("send over " + crossing.name(), fault);
    }
}
