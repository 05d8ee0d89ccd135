package dev.frametail.project;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What a key or a member may do in a project. From {@link #READ} on, each includes those before it. */
public enum Role {
    INGEST("ingest"),
    READ("viewer"),
    WRITE("editor"),
    ADMIN("admin");

    private final String memberName;

    Role(String memberName) {
        this.memberName = memberName;
    }

    /** Takes a key's word or a member's. */
    public static Optional<Role> named(String name) {
        return Stream.of(values())
                .filter(role -> name.equals(role.toString()) || name.equals(role.memberName))
                .findFirst();
    }

    public String memberName() {
        return memberName;
    }

    boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
