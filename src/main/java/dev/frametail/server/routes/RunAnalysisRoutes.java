package dev.frametail.server.routes;

import dev.frametail.lab.RunAnalyses;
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
                .handler(request -> respond(request, analyses.diagnosis(RunRoutes.idOf(request))));
        router.get(RUN + "/trace")
                .handler(request ->
                        respond(request, analyses.trace(RunRoutes.idOf(request), TraceQuery.read(new Query(request)))));
        router.get(RUN + "/percentiles")
                .handler(request -> respond(request, analyses.percentiles(RunRoutes.idOf(request))));
    }

    private static <T> void respond(RoutingContext request, Future<Optional<T>> answer) {
        Json.respond(request, 200, answer.map(found -> found.orElseThrow(RunRoutes::noSuchRun)));
    }
}
