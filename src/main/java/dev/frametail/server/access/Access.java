package dev.frametail.server.access;

import dev.frametail.project.Caller;
import dev.frametail.project.Rights;
import dev.frametail.project.Thing;
import io.vertx.ext.web.RoutingContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Admission} has let a request do. A handler takes its project and its thing from here, never from the address.
 *
 * @param project the one to work in; null for a visitor, and for a list of the whole server
 * @param found the thing in the path, for a rule that is about one
 */
public record Access(
        Caller caller, @Nullable String project, @Nullable Thing found) {
    private static final String KEY = Access.class.getName();

    public static Access of(RoutingContext request) {
        return Objects.requireNonNull(request.get(KEY));
    }

    void attachTo(RoutingContext request) {
        request.put(KEY, this);
    }

    public Thing thing() {
        return Objects.requireNonNull(found);
    }

    /** For a route whose path names the project. */
    public String requireProject() {
        return Objects.requireNonNull(project);
    }

    public boolean maySeeProgramNames() {
        return Rights.maySeeProgramNames(thing());
    }

    public boolean mayChange() {
        return Rights.mayChange(caller, thing());
    }
}
