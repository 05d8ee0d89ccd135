package dev.frametail.server.routes;

import dev.frametail.lab.Erasure;
import dev.frametail.project.Audit;
import dev.frametail.project.Denial;
import dev.frametail.project.Thing;
import dev.frametail.run.live.Runs;
import dev.frametail.run.store.IntervalsCsv;
import dev.frametail.run.store.RecordingExport;
import dev.frametail.server.access.Access;
import dev.frametail.server.http.Download;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.RequestLimiter;
import dev.frametail.stats.Rules;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.UUID;

/** Reading, downloading and deleting one run. */
public final class RunRoutes {
    private final Runs runs;
    private final Erasure erasure;

    /** The timeline of a long run is tens of megabytes while it is built and written out. */
    private final RequestLimiter limiter = new RequestLimiter(2);

    public RunRoutes(Runs runs, Erasure erasure) {
        this.erasure = erasure;
        this.runs = runs;
    }

    public void mount(Router router) {
        router.get("/api/v1/runs/:id").handler(this::show);
        router.get("/api/v1/runs/:id/intervals.csv").handler(this::download);
        router.get("/api/v1/runs/:id/recording.json").handler(this::downloadRecording);
        router.get("/api/v1/runs/:id/sections").handler(this::sections);
        router.delete("/api/v1/runs/:id").handler(this::delete);
    }

    private void show(RoutingContext request) {
        Thing thing = Access.of(request).thing();
        limiter.run(
                request,
                () -> Json.send(
                        request,
                        200,
                        runs.view(thing.id())
                                .map(run -> run.orElseThrow(RunRoutes::noSuchRun))
                                .map(run -> thing.isOpenedByShareLink() ? run.sharedAs(thing.linkId()) : run)));
    }

    private void sections(RoutingContext request) {
        UUID id = idOf(request);
        limiter.run(
                request,
                () -> Json.send(
                        request,
                        200,
                        runs.findStored(id).compose(found -> runs.sections(found.orElseThrow(RunRoutes::noSuchRun)))));
    }

    private void download(RoutingContext request) {
        UUID id = idOf(request);

        runs.findStored(id)
                .compose(found -> {
                    Rules rules = found.orElseThrow(RunRoutes::noSuchRun)
                            .header()
                            .options()
                            .rules();
                    Download download = Download.csv(request, "frametail-" + id + ".csv", IntervalsCsv.HEADER);
                    return runs.readIntervals(
                                    id,
                                    0,
                                    (offset, intervalsNanos) ->
                                            download.write(() -> IntervalsCsv.rows(intervalsNanos, rules)))
                            .compose(done -> download.end());
                })
                .onFailure(request::fail);
    }

    private void downloadRecording(RoutingContext request) {
        UUID id = idOf(request);
        runs.recording(id)
                .map(found -> new RecordingExport(
                        found.orElseThrow(RunRoutes::noSuchRun),
                        Access.of(request).maySeeProgramNames()))
                .onSuccess(export -> sendRest(request, export, Download.json(request, "frametail-" + id + ".json")))
                .onFailure(request::fail);
    }

    private static void sendRest(RoutingContext request, RecordingExport export, Download download) {
        Future<Void> step = export.hasNext()
                ? export.next()
                        .compose(part -> download.write(part::get, export.heapBytes()))
                        .onSuccess(written -> sendRest(request, export, download))
                : download.end();
        step.onFailure(request::fail);
    }

    private void delete(RoutingContext request) {
        Access access = Access.of(request);
        erasure.deleteRun(access.thing().id())
                .onSuccess(existed -> Audit.log(access.caller(), "deleted " + access.thing()))
                .compose(existed ->
                        existed ? request.response().setStatusCode(204).end() : Future.failedFuture(noSuchRun()))
                .onFailure(request::fail);
    }

    public static UUID idOf(RoutingContext request) {
        return Access.of(request).thing().id();
    }

    public static Denial noSuchRun() {
        return Thing.Kind.RUN.missing();
    }
}
