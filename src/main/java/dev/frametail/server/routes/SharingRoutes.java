package dev.frametail.server.routes;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.frametail.lab.Studies;
import dev.frametail.project.Audit;
import dev.frametail.project.Thing;
import dev.frametail.project.Things;
import dev.frametail.server.access.Access;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who besides its owner sees a run, a study or a suite, and whether they get its original logs. */
public record SharingRoutes(Things things, Studies studies, JsonBody body) {
    /** A null leaves its part as it is. */
    record Changes(
            @JsonSetter(nulls = Nulls.SET) @Nullable Boolean shared,
            @JsonSetter(nulls = Nulls.SET) @Nullable Boolean originals) {}

    /**
     * What a caller may know of a thing's rights.
     *
     * @param project null for a visitor's thing, and for whoever follows a share link
     * @param link the path that opens it for anyone. Of a project's thing, only those who may change it are told.
     */
    record Sharing(
            @Nullable String project,
            boolean mayChange,
            boolean shared,
            @Nullable String link,
            boolean originals) {}

    public void mount(Router router) {
        for (String pages : List.of("/runs/", "/studies/", "/suites/", "/views/")) {
            String path = "/api/v1" + pages + ":id/sharing";
            router.get(path).handler(request -> Json.respond(request, 200, describe(Access.of(request), pages)));
            router.patch(path)
                    .handler(request -> Json.respond(
                            request,
                            200,
                            body.read(request, Changes.class, given -> given)
                                    .compose(given -> change(Access.of(request), given))
                                    .compose(changed -> describe(Access.of(request), pages))));
        }
    }

    private Future<Sharing> describe(Access access, String pages) {
        Thing thing = access.thing();
        boolean isPublic = thing.project() == null || thing.isOpenedByShareLink();
        Future<Optional<UUID>> link =
                isPublic ? Future.succeededFuture(Optional.of(thing.linkId())) : things.shareIdOf(thing);
        Future<Boolean> originals = thing.kind() == Thing.Kind.STUDY
                ? studies.areOriginalsPublished(thing.id())
                : Future.succeededFuture(false);
        return Future.all(link, originals)
                .map(both -> new Sharing(
                        isPublic ? null : thing.project(),
                        access.mayChange(),
                        link.result().isPresent(),
                        link.result()
                                .filter(id -> isPublic || access.mayChange())
                                .map(id -> pages + id)
                                .orElse(null),
                        originals.result()));
    }

    private Future<?> change(Access access, Changes given) {
        Thing thing = access.thing();
        Boolean shared = given.shared();
        Boolean originals = given.originals();
        if (Boolean.FALSE.equals(shared) && thing.project() == null) {
            throw new Problem(
                    409,
                    "A visitor's link cannot be withdrawn. Delete the " + thing.kind()
                            + ", or have the operator move it into a project.");
        }
        if (originals != null && thing.kind() != Thing.Kind.STUDY) {
            throw new Problem(400, "Only a study or a suite has 'originals'.");
        }
        Future<?> done = Future.succeededFuture();
        if (originals != null) {
            // A visitor's id is the right to read, and so stays out of the log.
            String which = thing.project() == null ? "a visitor's study" : thing.toString();
            done = studies.publishOriginals(thing.id(), originals)
                    .onSuccess(changed -> Audit.log(
                            access.caller(),
                            (originals ? "published" : "withdrew") + " the original logs of " + which));
        }
        return shared == null || thing.project() == null
                ? done
                : done.compose(first -> things.setShared(thing, shared))
                        .onSuccess(changed ->
                                Audit.log(access.caller(), (shared ? "shared " : "withdrew the link to ") + thing));
    }
}
