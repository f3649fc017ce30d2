package dev.millrace.compat.nifi.translate;

import dev.millrace.compat.nifi.read.Element;

/** A processor at the other end of a connection. */
public final class Neighbour {
    final Scope scope;
    private final Vertex vertex;
    private final String relationship;

    Neighbour(Vertex vertex, String relationship) {
        this.scope = vertex.scope;
        this.vertex = vertex;
        this.relationship = relationship;
    }

    public Element element() {
        return vertex.element;
    }

    public String name() {
        return vertex.name;
    }

    public String nifiType() {
        return Translation.describeType(vertex.element);
    }

    /** The relationship that is connected, in NiFi's words. */
    public String relationship() {
        return relationship;
    }
}
