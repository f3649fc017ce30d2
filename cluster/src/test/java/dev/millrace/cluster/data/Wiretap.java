package dev.millrace.cluster.data;

import dev.millrace.api.UnavailableException;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.cluster.Parcel;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.engine.cluster.Sender;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Sits between engines and Kafka. It counts what outboxes send, and can lose the answer to a commit. */
final class Wiretap {
    final AtomicInteger sent = new AtomicInteger();

    private final Set<String> cut = ConcurrentHashMap.newKeySet();
    private volatile boolean losing;

    /** The next batch of each connection gets through, but its sender hears that it failed and cannot ask again. */
    void loseAnswers() {
        losing = true;
    }

    void repair() {
        losing = false;
        cut.clear();
    }

    Cluster around(Cluster cluster) {
        return host -> cluster.join(host).map(this::around);
    }

    private Peers around(Peers peers) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("sender")) {
                return sender(peers, (Crossing) arguments[0], (String) arguments[1]);
            }
            if (method.getName().equals("lastMark") && cut.contains(arguments[0])) {
                throw new UnavailableException("The line is cut.");
            }
            try {
                return method.invoke(peers, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return (Peers) Proxy.newProxyInstance(Peers.class.getClassLoader(), new Class<?>[] {Peers.class}, handler);
    }

    private Sender sender(Peers peers, Crossing crossing, String token) {
        if (cut.contains(crossing.name())) {
            throw new UnavailableException("The line is cut.");
        }
        Sender real = peers.sender(crossing, token);
        return new Sender() {
            @Override
            public Optional<Mark> lastMark() {
                return real.lastMark();
            }

            @Override
            public void send(List<Parcel> parcels, Mark mark) {
                real.send(parcels, mark);
                boolean lost = losing && cut.add(crossing.name());
                sent.addAndGet(parcels.size());
                if (lost) {
                    throw new UnavailableException("The answer is lost.");
                }
            }

            @Override
            public void close() {
                real.close();
            }
        };
    }
}
