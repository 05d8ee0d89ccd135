package dev.frametail.server.routes;

import dev.frametail.lab.RunAnalyses;
import dev.frametail.server.access.Access;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.Query;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;

/** What is worked out from every frame of one stored run. */
public record RunAnalysisRoutes(RunAnalyses analyses) {
    private static final String RUN = "/api/v1/runs/:id";

    public void mount(Router router) {
        router.get(RUN + "/diagnosis")
                .handler(request ->
                        respond(request, analyses.diagnosis(Access.of(request).thing())));
        router.get(RUN + "/trace")
                .handler(request -> respond(
                        request, analyses.trace(Access.of(request).thing(), TraceQuery.read(new Query(request)))));
        router.get(RUN + "/percentiles")
                .handler(request ->
                        respond(request, analyses.percentiles(Access.of(request).thing())));
    }

    private static <T> void respond(RoutingContext request, Future<Optional<T>> answer) {
        Json.respond(request, 200, answer.map(found -> found.orElseThrow(RunRoutes::noSuchRun)));
    }
}
