package dev.millrace.cluster.data;

import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Encoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The members of one generation of the group, and what each is to do. Every member gets the whole.
 *
 * @param members by their ids
 * @param owners the id of the node that is to have each role
 */
record Placement(Map<String, Member> members, Map<Role, String> owners) {
    static final Placement NONE = new Placement(Map.of(), Map.of());

    static Placement unpack(ByteBuffer packed) {
        Decoder in = Wire.unpack(packed);
        Placement placement = new Placement(new TreeMap<>(), new HashMap<>());
        List<String> ids = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            Member member = Member.decode(in);
            placement.members.put(member.id(), member);
            ids.add(member.id());
        }
        for (int names = in.count(); names > 0; names--) {
            Role first = Role.decode(in);
            for (int count = in.count(), i = 0; i < count; i++) {
                placement.owners.put(new Role(first.name(), first.partition() + i), ids.get(in.count()));
            }
        }
        return placement;
    }

    /** The partitions of a topic are written as one run, as a hundred nodes have thousands. */
    ByteBuffer pack() {
        Encoder out = Wire.begin().number(members.size());
        List<String> ids = new ArrayList<>(members.keySet());
        members.values().forEach(member -> member.encode(out));
        Map<Role, List<String>> runs = new LinkedHashMap<>();
        new TreeMap<>(owners)
                .forEach((role, owner) -> runs.computeIfAbsent(
                                role.isSource() ? role : new Role(role.name(), 0), key -> new ArrayList<>())
                        .add(owner));
        out.number(runs.size());
        runs.forEach((first, run) -> {
            first.encode(out);
            out.number(run.size());
            run.forEach(owner -> out.number(ids.indexOf(owner)));
        });
        return Wire.pack(out);
    }

    boolean gives(Role role, String node) {
        return node.equals(owners.get(role));
    }

    Optional<String> ownerOf(Role role) {
        return Optional.ofNullable(owners.get(role));
    }
}
