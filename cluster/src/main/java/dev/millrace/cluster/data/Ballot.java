package dev.millrace.cluster.data;

import dev.millrace.engine.cluster.Host;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a node says of itself when the group forms.
 *
 * @param topics those of its balanced connections, with their numbers of partitions
 * @param held the roles that it has now, and keeps unless the spread is uneven
 */
record Ballot(Member member, Map<String, Host.Bid> sources, Map<String, Integer> topics, Set<Role> held) {
    static Ballot unpack(ByteBuffer packed) {
        Decoder in = Wire.unpack(packed);
        Ballot ballot = new Ballot(Member.decode(in), new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
        for (int left = in.count(); left > 0; left--) {
            ballot.sources.put(in.text(), in.number() == 1 ? Host.Bid.INSISTS : Host.Bid.WILLING);
        }
        for (int left = in.count(); left > 0; left--) {
            ballot.topics.put(in.text(), in.count());
        }
        for (int left = in.count(); left > 0; left--) {
            ballot.held.add(Role.decode(in));
        }
        return ballot;
    }

    ByteBuffer pack() {
        Encoder out = Wire.begin();
        member.encode(out);
        out.number(sources.size());
        sources.forEach((path, bid) -> out.text(path).number(bid == Host.Bid.INSISTS ? 1 : 0));
        out.number(topics.size());
        topics.forEach((topic, partitions) -> out.text(topic).number(partitions));
        out.number(held.size());
        held.forEach(role -> role.encode(out));
        return Wire.pack(out);
    }

    /** What a node holds follows from the placement, so a change in that alone calls for no new one. */
    boolean asksTheSameAs(Ballot other) {
        return member.equals(other.member) && sources.equals(other.sources) && topics.equals(other.topics);
    }

    boolean insistsOn(Role role) {
        return role.isSource() && sources.get(role.name()) == Host.Bid.INSISTS;
    }
}
