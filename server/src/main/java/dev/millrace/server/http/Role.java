package dev.millrace.server.http;

/** What a caller may do. Each role includes those before it. */
public enum Role {
    /** Nobody who has logged in. As a route's least role, it needs no login. */
    ANYONE,

    /** Sees the flow and its figures. */
    VIEWER,

    /** Starts and stops processors, and sees and moves data. */
    OPERATOR,

    /** Edits the flow, which means running code, and the node's settings and users. */
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
