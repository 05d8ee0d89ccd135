package dev.frametail.server.routes;

import dev.frametail.lab.RunAnalyses;
import dev.frametail.lab.Studies;
import dev.frametail.report.render.Post;
import dev.frametail.server.access.Access;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Query;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.function.Function;

/** The answer for a run or a study as one picture, and as text for a chat. */
public record PostRoutes(RunAnalyses runs, Studies studies) {
    public void mount(Router router) {
        mount(router, "picture.png", "image/png", post -> Buffer.buffer(post.png()));
        mount(router, "answer.txt", "text/plain; charset=utf-8", post -> Buffer.buffer(post.text()));
    }

    /** Whether what is passed on may name the other programs of whoever recorded it. */
    static boolean sharesNames(RoutingContext request) {
        return new Query(request).flag("shareNames") && Access.of(request).maySeeProgramNames();
    }

    private void mount(Router router, String file, String type, Function<Post, Buffer> renderer) {
        router.get("/api/v1/runs/:id/" + file)
                .handler(request -> send(
                        request,
                        type,
                        runs.post(Access.of(request).thing(), sharesNames(request), renderer)
                                .map(found -> found.orElseThrow(RunRoutes::noSuchRun))));
        router.get("/api/v1/studies/:id/" + file)
                .handler(request ->
                        send(request, type, studies.post(StudyRoutes.idOf(request), sharesNames(request), renderer)));
    }

    private static void send(RoutingContext request, String type, Future<Buffer> content) {
        content.onSuccess(bytes -> ClientLimits.of(request)
                        .countUntilWritten(
                                request.response()
                                        .putHeader(HttpHeaders.CONTENT_TYPE, type)
                                        .end(bytes),
                                bytes.length()))
                .onFailure(request::fail);
    }
}
