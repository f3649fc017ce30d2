package dev.millrace.processors.kafka;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Hands parcels to a producer, and reads its answers.
 *
 * <p>The client gives the fault of one record to innocent ones too: to the rest of its batch, and in a transaction to
 * all that were not sent yet. So a parcel counts as refused only if it travelled alone, or has a fault of its own.
 */
record Volley(Producer<byte[], byte[]> producer, boolean isTransactional) {
    /**
     * Sends the parcels in order, and stops at the first trouble.
     *
     * @return whether all are stored. If not, at least one has become refused or suspect
     * @throws KafkaException if the trouble does not lie in a record
     */
    boolean send(List<Parcel> parcels) throws InterruptedException {
        int start = 0;
        while (start < parcels.size()) {
            int end = start + 1;
            while (end < parcels.size() && !parcels.get(start).isSuspect && !parcels.get(end).isSuspect) {
                end++;
            }
            if (!sendTogether(parcels.subList(start, end))) {
                return false;
            }
            start = end;
        }
        return true;
    }

    private boolean sendTogether(List<Parcel> parcels) throws InterruptedException {
        List<Future<RecordMetadata>> futures = new ArrayList<>(parcels.size());
        KafkaException trouble = null;
        try {
            for (Parcel parcel : parcels) {
                Future<RecordMetadata> future = producer.send(parcel.message.record());
                futures.add(future);
                // The client fails a future at once after it has waited in vain for room, and would wait again.
                if (future.isDone() && fault(future) instanceof TimeoutException timeout) {
                    throw timeout;
                }
            }
        } catch (KafkaException e) {
            trouble = e;
        }
        producer.flush();
        IdentityHashMap<Throwable, List<Parcel>> blamed = new IdentityHashMap<>();
        for (int index = 0; index < futures.size(); index++) {
            Throwable fault = fault(futures.get(index));
            if (fault == null) {
                parcels.get(index).isStored = true;
            } else if (liesInARecord(fault)) {
                blamed.computeIfAbsent(fault, key -> new ArrayList<>()).add(parcels.get(index));
            } else if (trouble == null) {
                trouble = new KafkaException(fault);
            }
        }
        if (!blamed.isEmpty()) {
            judge(blamed, parcels.size() == 1);
        } else if (trouble != null) {
            throw trouble;
        }
        return blamed.isEmpty();
    }

    private void judge(IdentityHashMap<Throwable, List<Parcel>> blamed, boolean wasAlone) {
        List<Throwable> transactionFault = wasAlone || !isTransactional ? List.of() : transactionFault();
        List<Throwable> own = new ArrayList<>();
        blamed.forEach((fault, parcels) -> {
            if (parcels.size() == 1 && !transactionFault.contains(fault)) {
                own.add(fault);
                parcels.get(0).refusal = fault;
            }
        });
        if (own.isEmpty()) {
            blamed.values().forEach(parcels -> parcels.forEach(parcel -> parcel.isSuspect = true));
        }
    }

    /** The fault with which the client has failed the transaction. It shows that only as the cause of a refused call. */
    private List<Throwable> transactionFault() {
        try {
            producer.beginTransaction();
            throw new AssertionError("A transaction began inside another.");
        } catch (KafkaException | IllegalStateException e) {
            return e.getCause() == null ? List.of() : List.of(e.getCause());
        }
    }

    private static @Nullable Throwable fault(Future<RecordMetadata> future) throws InterruptedException {
        try {
            future.get();
            return null;
        } catch (ExecutionException e) {
            return e.getCause();
        }
    }

    static boolean liesInARecord(Throwable fault) {
        return fault instanceof RecordTooLargeException
                || fault instanceof InvalidRecordException
                || fault instanceof InvalidTimestampException;
    }
}
