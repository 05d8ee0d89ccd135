package dev.frametail.server.routes;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.frametail.project.Audit;
import dev.frametail.project.Caller;
import dev.frametail.project.Denial;
import dev.frametail.project.Rule;
import dev.frametail.project.Sessions;
import dev.frametail.project.Visitors;
import dev.frametail.run.Token;
import dev.frametail.server.access.Access;
import dev.frametail.server.access.Admission;
import dev.frametail.server.access.Cookies;
import dev.frametail.server.access.OpenId;
import dev.frametail.server.access.SignInLinks;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A browser's session: who it is, signing in and out, and the project that it works in. */
public record SessionRoutes(Admission admission, SignInLinks links, Optional<OpenId> provider, JsonBody body) {
    private static final String SESSION = "/api/v1/session";

    /** Either the operator's {@code token} or a link's code, or else the provider's {@code code} and {@code state}. */
    record SignIn(
            @JsonSetter(nulls = Nulls.SET) @Nullable String token,
            @JsonSetter(nulls = Nulls.SET) @Nullable String code,
            @JsonSetter(nulls = Nulls.SET) @Nullable String state) {}

    record Choice(String project) {}

    /** {@code ended} says that the browser had a session, and has not signed out. */
    record Session(
            @Nullable String name,
            boolean operator,
            boolean ended,
            @Nullable String project,
            List<ProjectRoutes.Listed> projects,
            Visitors visitors,
            boolean provider) {}

    public void mount(Router router) {
        router.get(SESSION)
                .handler(request ->
                        Json.respond(request, 200, describe(Access.of(request).caller())));
        router.post(SESSION).handler(this::signIn);
        router.patch(SESSION).handler(this::choose);
        router.delete(SESSION).handler(this::signOut);
        router.post(SESSION + "/provider").handler(this::goToProvider);
    }

    private Future<Session> describe(Caller caller) {
        return ProjectRoutes.listed(admission.projects(), caller)
                .map(projects -> new Session(
                        caller.isVisitor() ? null : caller.name(),
                        caller.isOperator(),
                        caller.proof() == Caller.Proof.ENDED_SESSION,
                        caller.home(),
                        projects,
                        admission.rights().visitors(),
                        provider.isPresent()));
    }

    private void signIn(RoutingContext request) {
        String origin = Cookies.requireOwnPage(request);
        ClientLimits.of(request).countRequest();
        Future<Caller> signedIn = body.read(request, SignIn.class, given -> given)
                .compose(given -> given.token() == null
                        ? fromProvider(request, origin, given)
                        : asOperator(new Token(given.token().strip())))
                .onFailure(refusal -> Audit.log(Caller.VISITOR, "was refused a sign-in: " + refusal.getMessage()))
                .compose(secret -> endSession(request).compose(ended -> {
                    Cookies.SESSION.write(request, secret);
                    return sessions().callerOf(secret);
                }))
                .onSuccess(caller -> Audit.log(caller, "signed in"));
        Json.respond(request, 201, signedIn.compose(this::describe));
    }

    private Future<Token> asOperator(Token given) {
        return admission
                .callers()
                .of(given)
                .compose(caller -> caller.isOperator() || links.redeem(given)
                        ? sessions().beginForOperator()
                        : Future.failedFuture(new Denial(
                                Denial.Reason.UNIDENTIFIED,
                                "This is not the operator's token, or the link has expired.")));
    }

    private Future<Token> fromProvider(RoutingContext request, String origin, SignIn given) {
        if (given.code() == null || given.state() == null) {
            throw new Problem(400, "Give 'token', or the provider's 'code' and 'state'.");
        }
        Token attempt = Cookies.SIGN_IN.read(request).orElseThrow(OpenId::notBegunHere);
        return requireProvider()
                .finish(origin, attempt, given.state(), given.code())
                .onSuccess(person -> Cookies.SIGN_IN.clear(request))
                .compose(sessions()::beginFor);
    }

    private void goToProvider(RoutingContext request) {
        String origin = Cookies.requireOwnPage(request);
        ClientLimits.of(request).countRequest();
        Token attempt = Token.random();
        Json.respond(
                request,
                200,
                requireProvider().authorizationUrl(origin, attempt).map(url -> {
                    Cookies.SIGN_IN.write(request, attempt);
                    return Map.of("url", url);
                }));
    }

    private void choose(RoutingContext request) {
        Caller caller = Access.of(request).caller();
        Token secret = Cookies.SESSION.read(request).orElseThrow(() -> new Problem(401, "Sign in first."));
        Json.respond(
                request,
                200,
                body.read(request, Choice.class, Choice::project)
                        .compose(project -> {
                            admission.rights().require(Rule.VIEW_PROJECT, caller, project);
                            return admission
                                    .requireProject(project)
                                    .compose(found -> sessions().choose(secret, project));
                        })
                        .compose(chosen -> sessions().callerOf(secret))
                        .compose(this::describe));
    }

    private void signOut(RoutingContext request) {
        Cookies.requireOwnPage(request);
        Caller caller = Access.of(request).caller();
        endSession(request).onFailure(request::fail).onSuccess(ended -> {
            if (!caller.isVisitor()) {
                Audit.log(caller, "signed out");
            }
            Cookies.SESSION.clear(request);
            request.response().setStatusCode(204).end();
        });
    }

    private Future<?> endSession(RoutingContext request) {
        return Cookies.SESSION.read(request).<Future<?>>map(sessions()::end).orElse(Future.succeededFuture());
    }

    private OpenId requireProvider() {
        return provider.orElseThrow(() -> new Problem(404, "This server has no sign-in provider (oidc-issuer)."));
    }

    private Sessions sessions() {
        return admission.callers().sessions();
    }
}
