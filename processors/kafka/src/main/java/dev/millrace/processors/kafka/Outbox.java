package dev.millrace.processors.kafka;

import dev.millrace.api.UnavailableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.errors.RecordTooLargeException;

/**
 * Gathers the messages of an attempt into batches, and sends each until Kafka has taken or refused all of it. A batch
 * stays in memory meanwhile, because one refusal aborts its whole transaction.
 */
final class Outbox {
    private static final int BATCH_MESSAGES = 50_000;
    private static final int BATCH_BYTES = 8 << 20;
    private static final String TOO_LARGE = "The record is too large for topic '%s'. Raise the topic's"
            + " 'max.message.bytes' (and above %d bytes the property 'max.request.size'), and retry it.";

    private final Publisher publisher;
    private final Refusals refusals;
    private final String token;
    private final BooleanSupplier stopping;
    private final List<Parcel> batch = new ArrayList<>();

    /** The least size that each topic has refused. It spares an aborted transaction for each larger record. */
    private final Map<String, Integer> tooLarge = new HashMap<>();

    private final long doneEarlier;
    private long firstPlace;
    private long bytes;

    /** An outbox that passes over the first messages, which an earlier try has dealt with. */
    Outbox(Publisher publisher, Refusals refusals, String token, long doneEarlier, BooleanSupplier stopping) {
        this.publisher = publisher;
        this.refusals = refusals;
        this.token = token;
        this.doneEarlier = doneEarlier;
        this.stopping = stopping;
    }

    int largestRecord() {
        return publisher.largestRecord();
    }

    void add(Message message) throws IOException, InterruptedException {
        if (firstPlace < doneEarlier) {
            settle(message, firstPlace++);
            return;
        }
        batch.add(new Parcel(message));
        bytes += message.bytes();
        if (batch.size() >= BATCH_MESSAGES || bytes >= BATCH_BYTES) {
            flush();
            if (stopping.getAsBoolean() && publisher.isTransactional()) {
                throw new UnavailableException("The flow is stopping. The next start sends the remaining records.");
            }
        }
    }

    void flush() throws IOException, InterruptedException {
        boolean complete;
        do {
            List<Parcel> remaining = remaining();
            refusals.save();
            complete = remaining.isEmpty()
                    || publisher.send(remaining, new OffsetAndMetadata(firstPlace + batch.size(), token));
        } while (!complete);
        for (Parcel parcel : batch) {
            settle(parcel.message, firstPlace++);
        }
        batch.clear();
        bytes = 0;
    }

    /** Notes the refusals, and gives the parcels that are still to be sent. */
    private List<Parcel> remaining() {
        List<Parcel> remaining = new ArrayList<>(batch.size());
        long place = firstPlace;
        for (Parcel parcel : batch) {
            if (!parcel.isStored && refusals.cause(place) == null) {
                Optional<String> fault = parcel.refusal == null
                        ? foreseenFault(parcel.message)
                        : Optional.of(learn(parcel.message, parcel.refusal));
                if (fault.isPresent()) {
                    refusals.add(place, fault.get());
                } else {
                    remaining.add(parcel);
                }
            }
            place++;
        }
        return remaining;
    }

    private Optional<String> foreseenFault(Message message) {
        String topic = message.topic();
        int partitions = publisher.partitionCount(topic);
        Integer partition = message.record().partition();
        if (partitions == 0) {
            return Optional.of(
                    "Topic '" + topic + "' does not exist, or its ACLs hide it. Create it, and retry the record.");
        } else if (partition != null && partition >= partitions) {
            return Optional.of("'partition' is " + partition + ", but topic '" + topic + "' has only 0 to "
                    + (partitions - 1) + ".");
        } else if (message.bytes() >= tooLarge.getOrDefault(topic, largestRecord())) {
            return Optional.of(TOO_LARGE.formatted(topic, largestRecord()));
        }
        return Optional.empty();
    }

    private String learn(Message message, Throwable fault) {
        if (fault instanceof RecordTooLargeException) {
            tooLarge.merge(message.topic(), message.bytes(), Math::min);
            return TOO_LARGE.formatted(message.topic(), largestRecord());
        }
        return "Topic '" + message.topic() + "' refused the record: " + Causes.describe(fault);
    }

    private void settle(Message message, long place) throws IOException {
        String cause = refusals.cause(place);
        if (cause == null) {
            message.input().delivered(message);
        } else {
            message.input().refused(message, cause);
        }
    }
}
