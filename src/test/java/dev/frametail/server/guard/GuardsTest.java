package dev.frametail.server.guard;

import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.TestServer.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.Submissions;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Random;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardsTest {
    @Test
    void onlyOwnAndAllowedPagesMayStreamAndWrite() throws IOException {
        try (TestServer server = TestServer.start("allow-origin=https://Game.example:443/")) {
            assertThat(upgrade(server, "Origin: https://localhost")).contains("101");
            assertThat(upgrade(server, "Origin: https://game.example")).contains("101");
            assertThat(upgrade(server, "Origin: http://game.example")).contains("403");
            assertThat(upgrade(server, "Origin: https://localhost:444")).contains("403");
            assertThat(upgrade(server, "Origin: null")).contains("403");
            assertThat(upload(server, "Origin", "https://other.example").body()).contains("403", "allow-origin");
            assertThat(upload(server, "Origin", "https://game.example")
                            .headers()
                            .firstValue("Access-Control-Allow-Origin"))
                    .hasValue("https://game.example");

            HttpResponse<String> page = send(server.request("/").header("Origin", "https://other.example"));
            assertThat(page.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
            assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .startsWith("default-src 'none'")
                    .doesNotContain("unsafe");
        }
    }

    @Test
    void anAddressStartsUpToItsRateAndOthersAreUnaffected() throws IOException {
        try (TestServer server = TestServer.start(
                        "trusted-proxies=127.0.0.1", "rate-per-minute=3", "max-streams-per-address=1");
                RawClient first = new RawClient(server.port());
                RawClient second = new RawClient(server.port())) {
            first.upgrade("X-Forwarded-For: 203.0.113.9");
            second.upgrade("X-Forwarded-For: 203.0.113.9");

            assertThat(first.start()).contains("started");
            assertThat(second.start()).contains("rate-limited", "max-streams-per-address");
            assertThat(upload(server, "X-Forwarded-For", "203.0.113.9").statusCode())
                    .isEqualTo(201);
            assertThat(upload(server, "X-Forwarded-For", "203.0.113.9").body()).contains("429", "rate-per-minute");
            assertThat(second.start()).contains("rate-limited", "rate-per-minute");
            assertThat(upload(server, "X-Forwarded-For", "203.0.113.10").statusCode())
                    .isEqualTo(201);
        }
    }

    @Test
    void atTheLimitAnIdleConnectionMakesRoomAndAStreamDoesNotAndSilenceEndsAny() throws IOException {
        try (TestServer server = TestServer.start("max-connections=2", "idle-seconds=2");
                StreamProbe streaming = StreamProbe.connect(server.port())) {
            streaming.start();
            try (RawClient idle = new RawClient(server.port())) {
                idle.upgrade();
                try (RawClient newcomer = new RawClient(server.port())) {
                    assertThat(newcomer.upgrade()).contains("101");
                    assertThat(idle.isClosedByServer()).isTrue();
                }
            }

            assertThat(streaming.batch(0, 16).getLong("received")).isEqualTo(1);
            streaming.expect("closed");
        }
    }

    @Test
    void atTheStorageCapNothingNewIsStoredUntilThereIsRoomAgain() {
        try (TestServer server = TestServer.start("max-storage-mb=1");
                StreamProbe filler = StreamProbe.connect(server.port());
                StreamProbe late = StreamProbe.connect(server.port())) {
            JsonObject started = filler.start();
            Random random = new Random(1);
            for (int offset = 0; offset < 400_000; offset += 100_000) {
                filler.batch(offset, random.doubles(100_000, 1, 100).toArray());
            }
            await().until(() -> server.metric("frametail_storage_full") == 1);

            assertThat(late.send(JsonObject.of("type", "start")).expectError("overloaded"))
                    .contains("max-storage-mb");
            assertThat(upload(server, "Accept", "*/*").body()).contains("503", "max-storage-mb");
            assertThat(Submissions.post(server, Submissions.of("phone", 50)).body())
                    .contains("503", "storage-full", "max-storage-mb");
            late.start(JsonObject.of("store", false));
            assertThat(filler.finish().getJsonObject("stats").getLong("frames")).isEqualTo(400_000);

            send(server.request("/api/v1/runs/" + started.getString("run"))
                    .DELETE()
                    .header("Authorization", "Bearer " + started.getString("token")));
            await().until(() -> upload(server, "Accept", "*/*").statusCode() == 201);
        }
    }

    @Test
    void oldRunsExpireWhileNewOnesStudiesAndDevicesStay() {
        String database = "database-url=" + TestDatabase.fresh();
        JsonObject old;
        JsonObject recent;
        JsonObject study;
        try (TestServer server = TestServer.start(database)) {
            old = StreamProbe.record(server.port(), new JsonObject(), 16, 17);
            JsonObject plan = JsonObject.of(
                    "groups",
                    JsonArray.of(
                            JsonObject.of("runs", JsonArray.of(JsonObject.of("file", "run:" + old.getString("run"))))));
            plan.put("tokens", JsonArray.of(old.getString("token")));
            study = new JsonObject(send(server.request("/api/v1/studies").POST(BodyPublishers.ofString(plan.encode())))
                    .body());
            Submissions.post(server, Submissions.of("phone", 50));
            TestDatabase.sql(server.databaseUrl(), "UPDATE run SET started_at = now() - interval '1 day 1 hour'");
            recent = StreamProbe.record(server.port(), new JsonObject(), 16, 17);
            TestDatabase.sql(
                    server.databaseUrl(), "UPDATE run SET started_at = started_at - interval '6 days 23 hours'");
        }

        try (TestServer server = TestServer.start(database, "retention-days=7")) {
            await().until(() ->
                    server.get("/api/v1/runs/" + old.getString("run")).statusCode() == 404);

            assertThat(server.storedIntervals(recent)).hasSize(2);
            assertThat(server.getJson("/api/v1/studies/" + study.getString("id"))
                            .getJsonObject("findings"))
                    .isEqualTo(study.getJsonObject("findings"));
            assertThat(server.getJson("/api/v1/population/phone").getLong("devices"))
                    .isEqualTo(1);
        }
    }

    @Test
    void tlsIsServedFromPemFilesAndMetricsMoveToTheirOwnPort(@TempDir Path folder) throws Exception {
        Path cert = folder.resolve("cert.pem");
        Path key = folder.resolve("key.pem");
        new ProcessBuilder(
                        "openssl",
                        "req",
                        "-x509",
                        "-newkey",
                        "rsa:2048",
                        "-nodes",
                        "-subj",
                        "/CN=test",
                        "-addext",
                        "subjectAltName=IP:127.0.0.1,DNS:frames.example",
                        "-keyout",
                        key.toString(),
                        "-out",
                        cert.toString())
                .start()
                .waitFor();
        assertThatThrownBy(() -> TestServer.start("tls-cert=" + cert)).hasMessageContaining("give both");
        assertThatThrownBy(() -> TestServer.start("tls-cert=" + cert, "tls-key=" + cert))
                .hasMessageContaining("Cannot use tls-cert");

        try (ServerProcess server = ServerProcess.serve(
                        "--database-url",
                        TestDatabase.fresh(),
                        "--tls-cert",
                        cert,
                        "--tls-key",
                        key,
                        "--metrics-port",
                        0,
                        "--log-level",
                        "debug")
                .start()) {
            await().until(() -> server.stdout().contains("/metrics"));
            URI site = URI.create(server.stdout().replaceFirst("(?s).*ready at (\\S+).*", "$1"));
            URI metrics = URI.create(server.stdout().replaceFirst("(?s).*Metrics are at (\\S+).*", "$1"));
            HttpClient client =
                    HttpClient.newBuilder().sslContext(trusting(cert)).build();

            assertThat(site.getScheme()).isEqualTo("https");
            for (String host : List.of("frames.example", "other.example")) {
                try (RawClient raw = new RawClient(metrics.getPort())) {
                    raw.send("GET /metrics HTTP/1.1\r\nHost: " + host + "\r\n\r\n");
                    assertThat(raw.readHead())
                            .startsWith(host.equals("frames.example") ? "HTTP/1.1 200" : "HTTP/1.1 403");
                }
            }
            client.newWebSocketBuilder()
                    .buildAsync(
                            URI.create("wss://" + site.getAuthority() + "/api/v1/stream"), new WebSocket.Listener() {})
                    .join()
                    .sendText("{\"type\":\"start\"}", true)
                    .join();
            await().until(() -> send(HttpRequest.newBuilder(metrics)).body().contains("frametail_streams_active 1"));
            assertThat(client.send(
                                    HttpRequest.newBuilder(site.resolve("/metrics"))
                                            .build(),
                                    HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(404);
            assertThat(send(HttpRequest.newBuilder(metrics.resolve("/"))).statusCode())
                    .isEqualTo(404);
        }
    }

    @Test
    void tokensAreNeitherStoredNorLogged() throws IOException {
        String database = TestDatabase.fresh();
        String operator = "an-operators-secret-token";
        try (ServerProcess server = ServerProcess.serve(
                                "--database-url", database, "--operator-token", operator, "--log-level", "debug")
                        .start();
                StreamProbe client = StreamProbe.connect(server.port())) {
            JsonObject started = StreamProbe.record(server.port(), new JsonObject(), 16);
            client.sendResume(started).expectError("finished");
            server.terminate();

            assertThat(TestDatabase.sql(database, "SELECT run::text || encode(token_hash, 'escape') FROM run")
                                    .get(0)
                            + server.stdout()
                            + server.stderr())
                    .contains(started.getString("run"))
                    .doesNotContain(started.getString("token"), operator);
        }
    }

    private static String upgrade(TestServer server, String header) throws IOException {
        try (RawClient client = new RawClient(server.port())) {
            return client.upgrade(header).lines().findFirst().orElseThrow();
        }
    }

    private static HttpResponse<String> upload(TestServer server, String header, String value) {
        return send(server.request("/api/v1/captures?name=a.csv")
                .header(header, value)
                .POST(BodyPublishers.ofString("intervalMs\n16\n17\n")));
    }

    private static SSLContext trusting(Path certificate) throws Exception {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream in = Files.newInputStream(certificate)) {
            store.setCertificateEntry(
                    "test", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
