package dev.frametail.project;

import dev.frametail.run.Token;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking, as far as they have proved it.
 *
 * @param name for the audit log and the page; never a secret
 * @param roles by project
 * @param home the project that they work in unless they name another
 * @param tokens those of visitors' runs and studies that they have shown
 */
public record Caller(
        Proof proof,
        String name,
        Map<String, Role> roles,
        @Nullable String home,
        @Nullable Key key,
        List<Token> tokens) {
    public static final Caller VISITOR = withoutRoles(Proof.NONE, "a visitor", null);
    public static final Caller READER = withoutRoles(Proof.READ_TOKEN, "the read-token", null);
    public static final Caller WITH_REFUSED_KEY = withoutRoles(Proof.REFUSED_KEY, "a visitor", null);
    public static final Caller WITH_ENDED_SESSION = withoutRoles(Proof.ENDED_SESSION, "a visitor", null);

    public enum Proof {
        NONE,
        REFUSED_KEY,
        ENDED_SESSION,
        KEY,
        MEMBER,
        READ_TOKEN,
        OPERATOR
    }

    public static Caller operator(@Nullable String home) {
        return withoutRoles(Proof.OPERATOR, "the operator", home == null ? Projects.FIRST : home);
    }

    public static Caller of(Key key) {
        return new Caller(
                Proof.KEY, "key " + key.id(), Map.of(key.project(), key.role()), key.project(), key, List.of());
    }

    /** If they no longer belong to the project that they chose, they work in the first that they do belong to. */
    static Caller person(String name, Map<String, Role> roles, @Nullable String chosen) {
        String home = chosen != null && roles.containsKey(chosen)
                ? chosen
                : roles.keySet().stream().sorted().findFirst().orElse(null);
        return new Caller(Proof.MEMBER, name, roles, home, null, List.of());
    }

    private static Caller withoutRoles(Proof proof, String name, @Nullable String home) {
        return new Caller(proof, name, Map.of(), home, null, List.of());
    }

    public Caller showing(List<Token> more) {
        return new Caller(
                proof,
                name,
                roles,
                home,
                key,
                Stream.concat(tokens.stream(), more.stream()).toList());
    }

    public boolean isOperator() {
        return proof == Proof.OPERATOR;
    }

    public boolean isVisitor() {
        return proof == Proof.NONE || proof == Proof.REFUSED_KEY || proof == Proof.ENDED_SESSION;
    }

    /** Null if they have none there. */
    public @Nullable Role roleIn(String project) {
        return switch (proof) {
            case OPERATOR -> Role.ADMIN;
            case READ_TOKEN -> Role.READ;
            default -> roles.get(project);
        };
    }
}
