package dev.frametail.server.access;

import dev.frametail.project.Audit;
import dev.frametail.project.Caller;
import dev.frametail.project.Denial;
import dev.frametail.project.Projects;
import dev.frametail.project.Rights;
import dev.frametail.project.Rule;
import dev.frametail.project.Thing;
import dev.frametail.project.Things;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Credentials;
import dev.frametail.server.http.Query;
import dev.frametail.server.http.RequestBodies;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Stands before every route: finds the caller and the thing that is asked for, and lets {@link Rights} decide. */
public record Admission(Callers callers, Things things, Projects projects, Rights rights) {
    private static final long RECHECK_MILLIS = 2000;

    /** Mounts the routes behind their rules, or throws if one has no rule. */
    public void mount(Router router, List<Consumer<Router>> routes) {
        Set<String> ruled = new HashSet<>();
        for (RouteRules.Entry entry : RouteRules.ALL) {
            ruled.add(entry.method() + " " + entry.path());
            if (entry.rule() != Rule.ANYONE) {
                router.route(entry.method(), entry.path()).handler(request -> admit(request, entry));
            }
        }
        int first = router.getRoutes().size();
        routes.forEach(mount -> mount.accept(router));
        for (Route route : router.getRoutes().subList(first, router.getRoutes().size())) {
            if (route.methods() == null
                    || !route.isExactPath()
                    || !route.methods().stream().allMatch(method -> ruled.contains(method + " " + route.getPath()))) {
                throw new IllegalStateException(
                        route.methods() + " " + route.getName() + " has no rule; give it one in RouteRules");
            }
        }
    }

    /** The thing whose id is in the path, if the caller may read it. For a page, which is served either way. */
    public Future<Thing> readable(RoutingContext request, Thing.Kind kind) {
        return Future.succeededFuture()
                .compose(start -> callers.of(request))
                .compose(caller -> decide(request, caller, Rule.READ, kind))
                .map(Access::thing);
    }

    /** For an answer that goes on and on: ends it once its caller may no longer read its thing. */
    public void endOnceDenied(RoutingContext request) {
        request.vertx().setTimer(RECHECK_MILLIS, timer -> {
            if (request.response().closed() || request.response().ended()) {
                return;
            }
            readable(request, Access.of(request).thing().kind()).onComplete(outcome -> {
                if (outcome.cause() instanceof Denial) {
                    request.request().connection().close();
                } else {
                    endOnceDenied(request);
                }
            });
        });
    }

    private void admit(RoutingContext request, RouteRules.Entry entry) {
        // The body must wait for the handler that reads it.
        RequestBodies.hold(request);
        Future.succeededFuture()
                .compose(start -> callers.of(request))
                .compose(caller -> decide(request, caller, entry)
                        .onFailure(refusal -> noteRefusedKey(request, caller, entry, refusal)))
                .onSuccess(access -> {
                    access.attachTo(request);
                    RequestBodies.release(request);
                    request.next();
                })
                .onFailure(refusal -> {
                    RequestBodies.abandon(request);
                    request.fail(refusal);
                });
    }

    private Future<Access> decide(RoutingContext request, Caller caller, RouteRules.Entry entry) {
        Thing.Kind kind = entry.kind();
        if (kind != null) {
            return decide(request, caller, entry.rule(), kind);
        }
        String named = entry.path().contains(":project")
                ? request.pathParam("project")
                : new Query(request).get("project", "a project's id", id -> id).orElse(null);
        return Future.succeededFuture()
                .map(start -> new Access(caller, rights.require(entry.rule(), caller, named), null))
                .compose(access -> named == null || !Rights.readsAll(caller)
                        ? Future.succeededFuture(access)
                        : requireProject(named).map(access));
    }

    private Future<Access> decide(RoutingContext request, Caller caller, Rule rule, Thing.Kind kind) {
        return Credentials.id(request.pathParam("id"))
                .map(id -> things.find(kind, id))
                .orElse(Future.succeededFuture(Optional.empty()))
                .map(found -> {
                    Thing thing = found.orElseThrow(kind::missing);
                    rights.require(rule, caller, thing);
                    return new Access(caller, thing.project(), thing);
                });
    }

    /** The operator has a role in any project, even in one that does not exist. */
    public Future<?> requireProject(String id) {
        return Projects.isId(id)
                ? projects.find(id).map(found -> found.orElseThrow(Rights::noSuchProject))
                : Future.failedFuture(Rights.noSuchProject());
    }

    /** Logs the route's pattern and not its path, whose id may be a right in itself. */
    private static void noteRefusedKey(
            RoutingContext request, Caller caller, RouteRules.Entry entry, Throwable refusal) {
        if (refusal instanceof Denial
                && request.request().headers().contains(HttpHeaders.AUTHORIZATION)
                && ClientLimits.of(request).countRefusal()) {
            Audit.log(caller, "was refused " + entry.method() + " " + entry.path() + ": " + refusal.getMessage());
        }
    }
}
