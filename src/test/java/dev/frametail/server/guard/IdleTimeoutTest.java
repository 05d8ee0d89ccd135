package dev.frametail.server.guard;

import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.TestServer.send;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.database.Jdbc;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.sql.Connection;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class IdleTimeoutTest {
    private static final String TOKEN = "an-operators-secret-token";
    private static final String LOG = "intervalMs\n16\n17\n";

    private static TestServer server;

    @BeforeAll
    static void start() {
        server = TestServer.start("idle-seconds=1", "operator-token=" + TOKEN);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void requestsThatTheServerWorksOnOutlastSilentConnectionsAndAreClosedOnceAnswered() throws Exception {
        String plan = "{\"groups\":[{\"runs\":[{\"file\":\"run:" + upload(LOG) + "\"}]}]}";
        String study = new JsonObject(send(server.request("/api/v1/studies").POST(BodyPublishers.ofString(plan)))
                        .body())
                .getString("id");
        try (Connection database =
                        Jdbc.source(DatabaseUrl.parse(server.databaseUrl())).getConnection();
                Statement statement = database.createStatement();
                RawClient report = new RawClient(server.port());
                RawClient fleet = new RawClient(server.port());
                RawClient upload = new RawClient(server.port())) {
            database.setAutoCommit(false);
            statement.execute("LOCK TABLE run, study");
            report.send(head("GET /api/v1/studies/" + study + "/report.zip", 0));
            fleet.send(head("GET /api/v1/fleet/runs", 0));
            upload.send(head("POST /api/v1/captures", LOG.length()) + LOG);
            outlastASilentConnection();
            outlastASilentConnection();
            database.rollback();

            assertThat(report.readHead()).startsWith("HTTP/1.1 200");
            assertThat(fleet.readHead()).startsWith("HTTP/1.1 200");
            assertThat(upload.readHead()).startsWith("HTTP/1.1 201");
            assertThat(report.readUntilClosed()).startsWith("PK");
        }
    }

    @Test
    void aClientThatOwesTheRestOfItsRequestIsClosed() throws IOException {
        try (RawClient upload = new RawClient(server.port());
                RawClient plan = new RawClient(server.port())) {
            upload.send(head("POST /api/v1/captures", 1000) + LOG);
            plan.send(head("POST /api/v1/studies", 1000) + "{");

            assertThat(upload.isClosedByServer()).isTrue();
            assertThat(plan.isClosedByServer()).isTrue();
        }
    }

    @Test
    void aClientThatDoesNotReadItsAnswerIsClosed() {
        String run = upload("intervalMs\n" + "16.123456\n".repeat(1_000_000));
        await().until(() -> {
            try (RawClient client = new RawClient(server.port())) {
                client.send(head("GET /api/v1/runs/" + run + "/recording.json", 0));
                assertThat(client.readHead()).startsWith("HTTP/1.1 200");
                outlastASilentConnection();
                outlastASilentConnection();
                return !client.readUntilClosed().endsWith("\r\n0\r\n\r\n");
            }
        });
    }

    private static void outlastASilentConnection() throws IOException {
        try (RawClient silent = new RawClient(server.port())) {
            assertThat(silent.isClosedByServer()).isTrue();
        }
    }

    private static String head(String request, int bodyBytes) {
        return request + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + TOKEN + "\r\nContent-Length: "
                + bodyBytes + "\r\n\r\n";
    }

    private static String upload(String log) {
        return new JsonObject(send(server.request("/api/v1/captures").POST(BodyPublishers.ofString(log)))
                        .body())
                .getJsonArray("runs")
                .getJsonObject(0)
                .getString("id");
    }
}
