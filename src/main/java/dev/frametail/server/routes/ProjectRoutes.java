package dev.frametail.server.routes;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import dev.frametail.project.Audit;
import dev.frametail.project.Caller;
import dev.frametail.project.Key;
import dev.frametail.project.Keys;
import dev.frametail.project.Projects;
import dev.frametail.project.Rights;
import dev.frametail.project.Role;
import dev.frametail.server.access.Access;
import dev.frametail.server.access.OpenId;
import dev.frametail.server.guard.Origins;
import dev.frametail.server.http.Credentials;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Projects, with their members and keys. */
public record ProjectRoutes(Projects projects, Keys keys, JsonBody body) {
    private static final String ALL = "/api/v1/projects";
    private static final String ONE = ALL + "/:project";
    private static final int LONGEST_NAME = 100;
    private static final int LONGEST_PERSON = 320;
    private static final int MOST_ORIGINS = 20;
    private static final int MOST_RETENTION_DAYS = 100_000;

    record NewProject(String name) {}

    record Changes(
            @JsonSetter(nulls = Nulls.SET) @Nullable String name,
            @JsonSetter(nulls = Nulls.SET) @Nullable Integer retentionDays) {}

    record NewKey(
            String role,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String name,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> origins) {}

    record Membership(String role) {}

    /** A project, with the caller's role in it. */
    record Listed(@JsonUnwrapped Projects.Project project, String role) {}

    record IssuedKey(@JsonUnwrapped Key described, String key) {}

    public void mount(Router router) {
        router.get(ALL)
                .handler(request -> Json.respond(
                        request,
                        200,
                        listed(projects, Access.of(request).caller()).map(all -> Map.of("projects", all))));
        router.post(ALL).handler(this::create);
        router.get(ONE)
                .handler(request ->
                        respond(request, 200, projects.find(idOf(request)).map(Optional::orElseThrow)));
        router.patch(ONE).handler(this::change);
        router.get(ONE + "/keys")
                .handler(request ->
                        Json.respond(request, 200, keys.of(idOf(request)).map(all -> Map.of("keys", all))));
        router.post(ONE + "/keys").handler(this::issue);
        router.delete(ONE + "/keys/:key").handler(this::revoke);
        router.get(ONE + "/members")
                .handler(request -> Json.respond(
                        request, 200, projects.members(idOf(request)).map(all -> Map.of("members", all))));
        router.put(ONE + "/members/:person").handler(this::setMember);
        router.delete(ONE + "/members/:person").handler(this::removeMember);
    }

    /** Those that the caller may read. A visitor's page loads without the database. */
    static Future<List<Listed>> listed(Projects projects, Caller caller) {
        return caller.isVisitor()
                ? Future.succeededFuture(List.of())
                : projects.all()
                        .map(all -> all.stream()
                                .filter(project -> Rights.has(caller, project.id(), Role.READ))
                                .map(project -> listed(project, caller))
                                .toList());
    }

    private static Listed listed(Projects.Project project, Caller caller) {
        return new Listed(
                project, Objects.requireNonNull(caller.roleIn(project.id())).memberName());
    }

    private static void respond(RoutingContext request, int status, Future<Projects.Project> project) {
        Json.respond(
                request,
                status,
                project.map(found -> listed(found, Access.of(request).caller())));
    }

    private void create(RoutingContext request) {
        respond(
                request,
                201,
                body.read(request, NewProject.class, given -> projectName(given.name()))
                        .compose(projects::create)
                        .map(made ->
                                made.orElseThrow(() -> new Problem(409, "There is a project of this name already.")))
                        .onSuccess(project -> Audit.log(Access.of(request).caller(), "made project " + project.id())));
    }

    private void change(RoutingContext request) {
        respond(request, 200, body.read(request, Changes.class, given -> given).compose(given -> {
            Integer days = given.retentionDays();
            if (days != null && (days < 0 || days > MOST_RETENTION_DAYS)) {
                throw new Problem(
                        400,
                        "'retentionDays' must be from 0, which keeps runs for ever, to " + MOST_RETENTION_DAYS + ".");
            }
            return projects.change(idOf(request), given.name() == null ? null : projectName(given.name()), days)
                    .onSuccess(project -> audit(
                            request,
                            "set a retention of " + project.retentionDays() + " days and the name '" + project.name()
                                    + "'"));
        }));
    }

    private void issue(RoutingContext request) {
        Json.respond(
                request,
                201,
                body.read(request, NewKey.class, given -> given)
                        .compose(given -> {
                            Role role = Role.named(given.role())
                                    .orElseThrow(
                                            () -> new Problem(400, "'role' must be ingest, read, write or admin."));
                            return keys.issue(
                                    String.valueOf(request.request().authority()),
                                    idOf(request),
                                    role,
                                    plain("'name'", given.name(), LONGEST_NAME),
                                    originsOf(role, given.origins()));
                        })
                        .onSuccess(issued -> audit(
                                request,
                                "made the " + issued.key().role() + " key "
                                        + issued.key().id()))
                        .map(issued ->
                                new IssuedKey(issued.key(), issued.secret().secret())));
    }

    private void revoke(RoutingContext request) {
        String missing = "The project has no key with this id.";
        UUID key = Credentials.id(request.pathParam("key")).orElseThrow(() -> new Problem(404, missing));
        respondRemoved(request, keys.revoke(idOf(request), key), "revoked key " + key, missing);
    }

    private void setMember(RoutingContext request) {
        String person = personOf(request);
        Json.respond(
                request,
                200,
                body.read(
                                request,
                                Membership.class,
                                given -> Role.named(given.role())
                                        .filter(role -> role != Role.INGEST)
                                        .orElseThrow(() -> new Problem(400, "'role' must be viewer, editor or admin.")))
                        .compose(role -> projects.setMember(idOf(request), person, role))
                        .onSuccess(member -> audit(request, "made " + person + " " + member.role())));
    }

    private void removeMember(RoutingContext request) {
        String person = personOf(request);
        respondRemoved(
                request,
                projects.removeMember(idOf(request), person),
                "removed " + person,
                "The project has no such member.");
    }

    private static void respondRemoved(RoutingContext request, Future<Boolean> removal, String deed, String missing) {
        removal.onFailure(request::fail).onSuccess(existed -> {
            if (existed) {
                audit(request, deed);
                request.response().setStatusCode(204).end();
            } else {
                request.fail(new Problem(404, missing));
            }
        });
    }

    private static List<String> originsOf(Role role, List<String> given) {
        if (!given.isEmpty() && role != Role.INGEST) {
            throw new Problem(400, "Only an ingest key has 'origins'. Any other must stay out of pages.");
        }
        try {
            Set<String> origins = Origins.parse(String.join(",", given)).allowed();
            if (origins.contains("*") || origins.size() > MOST_ORIGINS) {
                throw new Problem(400, "'origins' must name each site, up to " + MOST_ORIGINS + " of them.");
            }
            return origins.stream().sorted().toList();
        } catch (IllegalArgumentException e) {
            throw new Problem(400, "'origins' must be such as https://game.example, without a path.");
        }
    }

    private static String personOf(RoutingContext request) {
        String person = plain("A member", request.pathParam("person"), LONGEST_PERSON);
        if (!person.matches("sub:.+|[^\\s@]+@[^\\s@]+")) {
            throw new Problem(400, "A member is an e-mail address, or sub:SUBJECT as their sign-in page shows it.");
        }
        return OpenId.personNamed(person);
    }

    private static String projectName(String given) {
        if (given.isBlank()) {
            throw new Problem(400, "'name' must not be empty.");
        }
        return plain("'name'", given, LONGEST_NAME);
    }

    private static String plain(String what, String text, int mostChars) {
        if (!text.strip().matches("[^\\p{Cc}\\p{Cs}]{0," + mostChars + "}")) {
            throw new Problem(400, what + " must be one line of at most " + mostChars + " characters.");
        }
        return text.strip();
    }

    private static void audit(RoutingContext request, String deed) {
        Audit.log(Access.of(request).caller(), deed + " in project " + idOf(request));
    }

    private static String idOf(RoutingContext request) {
        return Access.of(request).requireProject();
    }
}
