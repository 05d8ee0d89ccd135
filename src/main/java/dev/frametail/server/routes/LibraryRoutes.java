package dev.frametail.server.routes;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.frametail.lab.Lab;
import dev.frametail.library.Addition;
import dev.frametail.library.Catalogue;
import dev.frametail.library.Cursor;
import dev.frametail.library.Library;
import dev.frametail.server.access.Access;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import dev.frametail.server.http.RequestBodies;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** A project's runs: adding, listing and labelling them. */
public record LibraryRoutes(Library library, Lab lab, JsonBody body) {
    private static final String PROJECT = "/api/v1/projects/:project";
    private static final String LABEL = "label.";
    private static final int MOST_RELABELLED = 5000;
    private static final int LONGEST_SEARCH = 200;

    /** A null value removes its label, as an empty one does. */
    record Labels(@JsonSetter(contentNulls = Nulls.AS_EMPTY) Map<String, String> labels) {}

    record Relabelling(
            List<UUID> runs,
            @JsonSetter(contentNulls = Nulls.AS_EMPTY) Map<String, String> labels) {}

    record Paths(List<String> paths) {}

    record Layout(String layout, boolean certain, List<String> example) {}

    public void mount(Router router) {
        router.get(PROJECT + "/runs").handler(this::list);
        router.post(PROJECT + "/runs").handler(this::add);
        router.patch(PROJECT + "/runs").handler(this::relabelMany);
        router.patch("/api/v1/runs/:id")
                .handler(request -> Json.respond(
                        request,
                        200,
                        body.read(request, Labels.class, Labels::labels)
                                .compose(labels -> library.catalogue().relabel(RunRoutes.idOf(request), labels))
                                .map(Labels::new)));
        router.get(PROJECT + "/labels")
                .handler(request -> Json.respond(
                        request,
                        200,
                        library.catalogue()
                                .labels(projectOf(request), new Query(request).flag("unverified"))
                                .map(labels -> Map.of("labels", labels))));
        router.post(PROJECT + "/layout")
                .handler(request -> Json.respond(
                        request,
                        200,
                        body.read(request, Paths.class, Paths::paths)
                                .compose(paths -> library.catalogue().guessLayout(projectOf(request), paths))
                                .map(guess ->
                                        new Layout(guess.labels().toString(), guess.isCertain(), guess.example()))));
    }

    private void list(RoutingContext request) {
        Query query = new Query(request);
        Map<String, String> labels = query.prefixed(LABEL, List.of("q", "unverified", "after", "limit"));
        String words = query.get("q", "text", Function.identity()).orElse("").replace('\0', ' ');
        if (words.length() > LONGEST_SEARCH) {
            throw new Problem(400, "'q' has at most " + LONGEST_SEARCH + " characters.");
        }
        Json.respond(
                request,
                200,
                library.page(
                        new Catalogue.Search(projectOf(request), words, labels, query.flag("unverified")),
                        FleetRoutes.after(query, Cursor.LATEST),
                        FleetRoutes.limit(query)));
    }

    /** An editor is known, and a folder is a request for each file, so these do not count against the rate limit. */
    private void add(RoutingContext request) {
        Upload upload = new Upload(request, lab.limits());
        Json.respond(
                request,
                201,
                Future.succeededFuture(new Query(request))
                        .map(this::additionOf)
                        .compose(addition -> {
                            ClientLimits.of(request).requireStorageFor(addition.project());
                            upload.requireDeclaredSizeFits();
                            return lab.withFolder(
                                    folder -> upload.into(folder).compose(file -> library.add(addition, file, folder)));
                        })
                        .andThen(outcome -> RequestBodies.abandon(request)));
    }

    private Addition additionOf(Query query) {
        Map<String, String> labels = query.prefixed(
                LABEL,
                List.of(
                        "name",
                        "layout",
                        "modified",
                        "timeZone",
                        "process",
                        "timing",
                        "column",
                        "unit",
                        "values",
                        "decimal",
                        "frameGeneration"));
        lab.limits().check(labels);
        return new Addition(
                projectOf(query.request()),
                query.get("name", "text", Function.identity()).orElse("upload"),
                query.get("layout", "text", Function.identity()).orElse(null),
                labels,
                FleetRoutes.time(query, "modified").orElse(null),
                query.get("timeZone", "a name such as Europe/Berlin", ZoneId::of)
                        .orElse(ZoneOffset.UTC),
                CaptureRoute.optionsOf(query));
    }

    private void relabelMany(RoutingContext request) {
        Json.respond(
                request,
                200,
                body.read(request, Relabelling.class, given -> given).compose(given -> {
                    if (given.runs().size() > MOST_RELABELLED) {
                        throw new Problem(413, "At most " + MOST_RELABELLED + " runs are relabelled at once.");
                    }
                    return library.catalogue()
                            .relabel(projectOf(request), given.runs(), given.labels())
                            .map(changed -> Map.of("changed", changed));
                }));
    }

    private static String projectOf(RoutingContext request) {
        return Access.of(request).requireProject();
    }
}
