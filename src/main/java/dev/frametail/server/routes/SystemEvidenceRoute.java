package dev.frametail.server.routes;

import dev.frametail.logs.EvidenceJson;
import dev.frametail.project.Keys;
import dev.frametail.project.Rights;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.run.RunState;
import dev.frametail.run.live.Runs;
import dev.frametail.run.store.RecordingStore;
import dev.frametail.run.store.StoredRun;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.RequestBodies;
import dev.frametail.server.http.RequestLimiter;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.UUID;

/** Takes a streamed run's system evidence, which is known only at its end and is too large for one message. */
public final class SystemEvidenceRoute {
    private final Runs runs;
    private final Keys keys;
    private final RecordingStore recordings;
    private final JsonBody body = new JsonBody(EvidenceJson.MOST_BYTES, "a fixed limit");
    private final RequestLimiter limiter = new RequestLimiter(2);

    public SystemEvidenceRoute(Runs runs, Keys keys, RecordingStore recordings) {
        this.keys = keys;
        this.runs = runs;
        this.recordings = recordings;
    }

    public void mount(Router router) {
        router.put("/api/v1/runs/:id/system").handler(this::put);
    }

    private void put(RoutingContext request) {
        RequestBodies.hold(request);
        runs.findStored(RunRoutes.idOf(request))
                .map(found -> admit(request, found))
                .onSuccess(id -> limiter.run(request, () -> store(request, id)))
                .onFailure(refusal -> {
                    RequestBodies.abandon(request);
                    request.fail(refusal);
                });
    }

    private UUID admit(RoutingContext request, Optional<StoredRun> found) {
        StoredRun run = found.orElseThrow(RunRoutes::noSuchRun);
        UUID key = run.header().options().provenance().key();
        if (key != null && keys.isRevoked(key)) {
            throw Rights.revoked();
        }
        if (run.state() == RunState.FINISHED) {
            throw new Problem(409, "A finished run does not change. Send this before 'finish'.");
        }
        ClientLimits.of(request)
                .requireStorageFor(run.header().options().provenance().project());
        return run.header().id();
    }

    private Future<Void> store(RoutingContext request, UUID id) {
        Future<RecordingStore.PackedEvidence> packed = body.read(request, json -> RecordingStore.pack(parse(json)));
        RequestBodies.release(request);
        return packed.compose(evidence -> recordings.add(id, evidence))
                .compose(added -> request.response().setStatusCode(204).end());
    }

    private static SystemEvidence parse(byte[] json) {
        try {
            return EvidenceJson.read(json);
        } catch (IllegalArgumentException e) {
            throw new Problem(400, "The body is not a system's evidence: " + e.getMessage() + ".");
        }
    }
}
