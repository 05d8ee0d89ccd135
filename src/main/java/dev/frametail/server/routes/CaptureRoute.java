package dev.frametail.server.routes;

import dev.frametail.lab.Imported;
import dev.frametail.lab.Kind;
import dev.frametail.lab.Lab;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.server.access.Access;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import dev.frametail.server.http.RequestBodies;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Imports a log, or a zip of them, from a request's body. */
public final class CaptureRoute {
    private final Lab lab;

    public CaptureRoute(Lab lab) {
        this.lab = lab;
    }

    public void mount(Router router) {
        router.post("/api/v1/captures").handler(request -> receive(request, Kind.STUDY));
        router.post("/api/v1/suites/logs").handler(request -> receive(request, Kind.SUITE));
    }

    private void receive(RoutingContext request, Kind kind) {
        Upload upload = new Upload(request, lab.limits());
        Json.respond(
                request,
                201,
                Future.succeededFuture(new Query(request))
                        .compose(query -> take(upload, query, ClientLimits.of(request), kind))
                        .andThen(outcome -> RequestBodies.abandon(request)));
    }

    private Future<Imported> take(Upload upload, Query query, ClientLimits clientLimits, Kind kind) {
        clientLimits.countRequest();
        String project = Access.of(query.request()).project();
        clientLimits.requireStorageFor(project);
        upload.requireDeclaredSizeFits();
        String name = Objects.requireNonNullElse(text(query, "name"), "upload");
        ReadOptions options = optionsOf(query);
        return lab.withFolder(folder ->
                upload.into(folder).compose(file -> lab.importFile(kind, project, name, file, folder, options)));
    }

    static ReadOptions optionsOf(Query query) {
        try {
            return new ReadOptions(
                    text(query, "process"),
                    text(query, "timing"),
                    text(query, "column"),
                    text(query, "unit"),
                    text(query, "values"),
                    text(query, "decimal"),
                    text(query, "frameGeneration"),
                    null);
        } catch (BadInputException e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        }
    }

    private static @Nullable String text(Query query, String name) {
        return query.get(name, "text", Function.identity())
                .filter(text -> !text.isEmpty())
                .orElse(null);
    }
}
