package dev.frametail.project;

import static dev.frametail.project.Denial.Reason.FORBIDDEN;
import static dev.frametail.project.Denial.Reason.HIDDEN;
import static dev.frametail.project.Denial.Reason.UNIDENTIFIED;

import dev.frametail.run.Provenance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may do what, for every route and every stream. It looks nothing up: it is told who asks and whose the thing
 * is. Each {@code require} method throws a {@link Denial}.
 *
 * <p>A visitor's thing is read by its id and changed by its token. A project's thing answers to roles alone, so that
 * removing a member or revoking a key leaves no token behind that still works.
 */
public record Rights(Visitors visitors) {
    private static final String NEEDS_KEY = "Sign in, or send a project's key as 'Authorization: Bearer KEY'.";
    private static final String UNKNOWN_KEY = "This key or token is not known here, or has been revoked.";

    /** Where a stream's socket was opened. */
    public enum Site {
        /** Not in a browser. */
        NONE,
        OWN,
        /** In the setting allow-origin. */
        ALLOWED,
        OTHER
    }

    /** For a rule about the thing in a route's path. */
    public void require(Rule rule, Caller caller, Thing thing) {
        if (rule == Rule.CONTINUE ? !showsToken(caller, thing.tokenHash()) : !mayRead(caller, thing)) {
            throw thing.kind().missing();
        }
        if (rule == Rule.READ
                || rule == Rule.CONTINUE
                || mayChange(caller, thing)
                || (rule == Rule.DELETE && caller.isOperator() && !thing.isOpenedByShareLink())) {
            return;
        }
        if (thing.project() != null) {
            throw new Denial(FORBIDDEN, "You may only read this " + thing.kind() + ".");
        }
        throw caller.proof() == Caller.Proof.NONE && caller.tokens().isEmpty()
                ? new Denial(
                        UNIDENTIFIED,
                        "This needs the " + thing.kind() + "'s token, sent as 'Authorization: Bearer TOKEN'.")
                : new Denial(FORBIDDEN, "This is not the " + thing.kind() + "'s token.");
    }

    /**
     * For any other rule.
     *
     * @param named the project in the path or the query, if there is one
     * @return the project to work in; null for a visitor, and for a {@link Rule#LIST} of the whole server
     */
    public @Nullable String require(Rule rule, Caller caller, @Nullable String named) {
        return switch (rule) {
            case ANYONE, ANYONE_BY_NAME -> null;
            case TEST -> {
                requireOpen(caller, visitors != Visitors.NONE);
                yield null;
            }
            case ADD -> projectToAddTo(caller, named);
            case LIST -> projectToList(caller, named);
            case VIEW_PROJECT -> requireRole(caller, named, Role.READ);
            case EDIT_PROJECT -> requireRole(caller, named, Role.WRITE);
            case MANAGE_PROJECT -> requireRole(caller, named, Role.ADMIN);
            case OPERATE -> {
                if (!caller.isOperator()) {
                    throw lacks(
                            caller,
                            "This needs the operator's token (operator-token), sent as 'Authorization: Bearer TOKEN'.");
                }
                yield named;
            }
            case READ, CHANGE, DELETE, CONTINUE -> throw new IllegalArgumentException(rule + " is about a thing");
        };
    }

    /** For a {@code start} without a key. A session only lets its owner take a test; the run is a visitor's all the same. */
    public Provenance requireStream(Caller browser, Site site) {
        requireAllowed(site);
        boolean isTest = site == Site.OWN && (visitors == Visitors.TESTS || !browser.isVisitor());
        if (visitors != Visitors.ALL && !isTest) {
            throw new Denial(
                    FORBIDDEN,
                    "This server takes no streams from visitors (visitors). Give a project's key as 'key' in 'start'.");
        }
        return Provenance.VISITOR;
    }

    /** For a {@code start} with a key. */
    public Provenance requireStream(Caller holder, @Nullable String named, Site site, @Nullable String origin) {
        if (holder.isVisitor()) {
            throw new Denial(FORBIDDEN, UNKNOWN_KEY);
        }
        Key key = holder.key();
        if (key == null || key.origins().isEmpty()) {
            requireAllowed(site);
        } else if (origin == null || !key.origins().contains(origin)) {
            throw new Denial(FORBIDDEN, "This key streams only from the origins that it lists.");
        }
        if (key != null && key.role() == Role.INGEST && (named == null || named.equals(key.project()))) {
            return new Provenance(key.project(), key.id(), true);
        }
        return new Provenance(projectToAddTo(holder, named), key == null ? null : key.id(), false);
    }

    /** A run's token resumes it, unless the key that started it has been revoked since. */
    public static Denial revoked() {
        return new Denial(FORBIDDEN, "The key that started this run has been revoked.");
    }

    public static Denial unpublished() {
        return new Denial(
                FORBIDDEN,
                "The original logs are not published. Send the study's token or a key, or have its owner publish them: PATCH its /sharing with {\"originals\": true}.");
    }

    public static boolean mayRead(Caller caller, Thing thing) {
        return thing.project() == null || thing.isOpenedByShareLink() || has(caller, thing.project(), Role.READ);
    }

    /** Sharing a thing is no consent to name the other programs that ran while it was recorded. */
    public static boolean maySeeProgramNames(Thing thing) {
        return !thing.isOpenedByShareLink();
    }

    /** A share link only reads, whoever follows it. */
    public static boolean mayChange(Caller caller, Thing thing) {
        return thing.project() == null
                ? showsToken(caller, thing.tokenHash())
                : !thing.isOpenedByShareLink() && has(caller, thing.project(), Role.WRITE);
    }

    private static boolean showsToken(Caller caller, byte[] tokenHash) {
        return caller.tokens().stream().anyMatch(token -> token.matches(tokenHash));
    }

    /**
     * Whether a study of the caller's may keep a log that it {@linkplain #mayGoInto may use}. Until a study has named a
     * visitor's log, only its uploader knows its id. After that it takes the token of a run or a study that keeps it.
     */
    public static boolean mayKeepLog(
            Caller caller, @Nullable String project, boolean isNew, List<byte[]> keepersTokenHashes) {
        return project == null
                ? isNew || keepersTokenHashes.stream().anyMatch(hash -> showsToken(caller, hash))
                : has(caller, project, Role.WRITE);
    }

    /** What is a project's goes only into that project's studies, since any other study would show it to other people. */
    public static boolean mayGoInto(@Nullable String studysProject, @Nullable String project) {
        return project == null || project.equals(studysProject);
    }

    /** Whether the caller sees all projects, as in the labels of metrics. */
    public static boolean readsAll(Caller caller) {
        return caller.isOperator() || caller.proof() == Caller.Proof.READ_TOKEN;
    }

    /** A proof that fails is refused, since taking its bearer for a visitor would publish what they meant to keep private. */
    private @Nullable String projectToAddTo(Caller caller, @Nullable String named) {
        if (caller.proof() == Caller.Proof.NONE && caller.tokens().isEmpty() && named == null) {
            requireOpen(caller, visitors == Visitors.ALL);
            return null;
        }
        if (caller.isVisitor()) {
            throw unidentified(caller);
        }
        if (caller.proof() == Caller.Proof.READ_TOKEN) {
            throw new Denial(FORBIDDEN, "The read-token only reads.");
        }
        return requireRoleAtHome(caller, named, Role.WRITE);
    }

    private static @Nullable String projectToList(Caller caller, @Nullable String named) {
        if (caller.isVisitor()) {
            throw lacks(
                    caller,
                    "This needs a project's key, the operator-token or the read-token, sent as 'Authorization: Bearer KEY'.");
        }
        return named == null && readsAll(caller) ? null : requireRoleAtHome(caller, named, Role.READ);
    }

    private static String requireRoleAtHome(Caller caller, @Nullable String named, Role needed) {
        if (named != null) {
            return requireRole(caller, named, needed);
        }
        String home = caller.home();
        if (home == null) {
            throw new Denial(FORBIDDEN, "You belong to no project. Ask an admin to add " + caller.name() + ".");
        }
        if (!has(caller, home, needed)) {
            throw tooLow(caller, home, needed);
        }
        return home;
    }

    private static String requireRole(Caller caller, @Nullable String project, Role needed) {
        if (project == null || !has(caller, project, Role.READ)) {
            throw noSuchProject();
        }
        if (!has(caller, project, needed)) {
            throw tooLow(caller, project, needed);
        }
        return project;
    }

    public static Denial noSuchProject() {
        return new Denial(HIDDEN, "There is no project with this id that you may see.");
    }

    public static boolean has(Caller caller, String project, Role needed) {
        Role role = caller.roleIn(project);
        return role != null && role.includes(needed);
    }

    private void requireOpen(Caller caller, boolean isOpenToVisitors) {
        if (caller.isVisitor() && !isOpenToVisitors) {
            throw new Denial(UNIDENTIFIED, "This is closed to visitors (visitors = " + visitors + "). " + NEEDS_KEY);
        }
    }

    private static void requireAllowed(Site site) {
        if (site == Site.OTHER) {
            throw new Denial(FORBIDDEN, "Pages of this origin may stream only with an ingest key that lists it.");
        }
    }

    private static Denial tooLow(Caller caller, String project, Role needed) {
        String role = caller.proof() == Caller.Proof.MEMBER
                ? "the role " + needed.memberName()
                : "a key with the role " + needed;
        return new Denial(FORBIDDEN, "This needs " + role + " in the project " + project + ".");
    }

    private static Denial unidentified(Caller caller) {
        if (caller.proof() == Caller.Proof.ENDED_SESSION) {
            return new Denial(UNIDENTIFIED, "Your session has ended. Sign in again.");
        }
        boolean triedOne =
                caller.proof() == Caller.Proof.REFUSED_KEY || !caller.tokens().isEmpty();
        return new Denial(UNIDENTIFIED, triedOne ? UNKNOWN_KEY : NEEDS_KEY);
    }

    private static Denial lacks(Caller caller, String needed) {
        if (caller.proof() == Caller.Proof.REFUSED_KEY || caller.proof() == Caller.Proof.ENDED_SESSION) {
            return unidentified(caller);
        }
        return new Denial(caller.isVisitor() && caller.tokens().isEmpty() ? UNIDENTIFIED : FORBIDDEN, needed);
    }
}
