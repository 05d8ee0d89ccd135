package dev.frametail.server.watch;

import dev.frametail.run.LocalBus;
import dev.frametail.run.live.Runs;
import dev.frametail.server.access.Access;
import dev.frametail.server.access.Admission;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.routes.RunRoutes;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;

/** Turns a request into a {@link Watcher}. An event stream runs one way, so a watcher has no means to write. */
public record WatchRoute(LocalBus bus, Runs runs, Admission admission) {
    public void mount(Router router) {
        router.get("/api/v1/runs/:id/watch").handler(this::watch);
    }

    private void watch(RoutingContext request) {
        ClientLimits.of(request).countStream();
        runs.findStored(RunRoutes.idOf(request))
                .map(found -> found.orElseThrow(RunRoutes::noSuchRun).header())
                .onSuccess(run -> {
                    request.response()
                            .setChunked(true)
                            .putHeader(HttpHeaders.CONTENT_TYPE, "text/event-stream")
                            // Otherwise nginx holds events back until it has a buffer full.
                            .putHeader("X-Accel-Buffering", "no")
                            .write("retry: 2000\n\n");
                    if (Access.of(request).project() != null) {
                        admission.endOnceDenied(request);
                    }
                    bus.send(
                            WatchVerticle.NEW_WATCHERS,
                            new WatchVerticle.NewWatcher(
                                    run, new Watcher(request.vertx().getOrCreateContext(), request.response())));
                })
                .onFailure(request::fail);
    }
}
