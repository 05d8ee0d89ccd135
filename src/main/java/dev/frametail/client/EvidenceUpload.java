package dev.frametail.client;

import dev.frametail.logs.EvidenceJson;
import dev.frametail.recording.SystemEvidence;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Sends a run's system evidence just before the run is finished. */
final class EvidenceUpload {
    private static final Duration TIME_TO_SEND = Duration.ofMinutes(2);

    private final HttpClient http;
    private final RunLink link;
    private final String token;
    private volatile SystemEvidence waiting = SystemEvidence.NONE;
    private volatile @Nullable String refusal;

    EvidenceUpload(HttpClient http, RunLink link, String token) {
        this.http = http;
        this.link = link;
        this.token = token;
    }

    void offer(SystemEvidence evidence) {
        waiting = evidence;
    }

    /** A passing failure is thrown like a lost connection, so that it is tried again. A refusal must not cost the run. */
    void send() throws IOException, InterruptedException {
        if (!waiting.isPresent()) {
            return;
        }
        HttpRequest request = HttpRequest.newBuilder(link.api("/system"))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .timeout(TIME_TO_SEND)
                .PUT(HttpRequest.BodyPublishers.ofString(EvidenceJson.write(waiting)))
                .build();
        int status = http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
        if (status == 429 || status == 503) {
            throw new IOException("the server is too busy for the system's evidence");
        }
        waiting = SystemEvidence.NONE;
        refusal = status == 204
                ? null
                : "The server did not take the system's evidence (status " + status + "), so it will name no culprits.";
    }

    @Nullable
    String refusal() {
        return refusal;
    }
}
