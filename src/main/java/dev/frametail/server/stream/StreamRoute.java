package dev.frametail.server.stream;

import dev.frametail.run.live.Runs;
import dev.frametail.server.access.Admission;
import dev.frametail.server.access.StreamAdmission;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.guard.Origins;
import dev.frametail.server.http.Problem;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;

/** Turns a request for {@code /api/v1/stream} into a {@link StreamSocket}. */
public final class StreamRoute {
    private final Runs runs;
    private final StreamLimits limits;
    private final Admission admission;
    private final Origins origins;

    public StreamRoute(Runs runs, StreamLimits limits, Admission admission, Origins origins) {
        this.admission = admission;
        this.origins = origins;
        this.runs = runs;
        this.limits = limits;
    }

    public void mount(Router router) {
        router.get("/api/v1/stream").handler(this::upgrade);
    }

    private void upgrade(RoutingContext request) {
        if (!request.request().canUpgradeToWebSocket()) {
            throw new Problem(400, "This address takes a WebSocket.");
        }
        Vertx vertx = request.vertx();
        ClientLimits clientLimits = ClientLimits.of(request);
        StreamAdmission streamAdmission = new StreamAdmission(admission, origins, request);
        request.request()
                .toWebSocket()
                .onSuccess(socket -> new StreamSocket(
                                vertx.getOrCreateContext(), socket, clientLimits, streamAdmission, runs, limits)
                        .listen());
    }
}
