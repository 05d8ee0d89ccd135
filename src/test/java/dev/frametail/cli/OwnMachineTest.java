package dev.frametail.cli;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.client.Keyring;
import dev.frametail.client.LocalServer;
import dev.frametail.client.ServerAddress;
import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One person's server, with nothing set up, and where its secrets go. */
class OwnMachineTest {
    @TempDir
    private Path data;

    @Test
    void thePrintedLinkSignsInAndNoSecretReachesTheLogOrABackup() throws Exception {
        String database = TestDatabase.fresh();
        try (ServerProcess server = ServerProcess.serve(
                        "--database-url", database, "--data-dir", data, "--log-level", "debug")
                .start()) {
            String address = "http://127.0.0.1:" + server.port();
            await().until(() -> server.stdout().contains("Ctrl-C"));
            String code = server.stdout().replaceFirst("(?s).*/sign-in#(\\S+).*", "$1");
            String token = Files.readString(data.resolve("operator-token")).strip();
            assertThat(Files.getPosixFilePermissions(data.resolve("operator-token")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));

            HttpResponse<String> signedIn = TestServer.send(post(address, "/session", JsonObject.of("token", code)));
            String cookie = signedIn.headers().allValues("Set-Cookie").stream()
                    .filter(one -> one.startsWith("frametail-session="))
                    .findFirst()
                    .orElseThrow();
            assertThat(cookie).containsIgnoringCase("HttpOnly").contains("SameSite=Lax");
            String session = cookie.replaceFirst(".*?=([^;]*);.*", "$1");
            String key = new JsonObject(
                            TestServer.send(post(address, "/projects/default/keys", JsonObject.of("role", "read"))
                                            .header("Cookie", "frametail-session=" + session))
                                    .body())
                    .getString("key");
            TestServer.send(post(address, "/studies", new JsonObject()).header("Authorization", "Bearer " + key));

            LocalServer local = new LocalServer(data);
            ServerAddress other = ServerAddress.parse("127.0.0.1:1");
            assertThat(new Keyring(null, null, local).keyFor(ServerAddress.parse("localhost:" + server.port())))
                    .isEqualTo(token);
            assertThat(new Keyring(null, other, local).keyFor(other)).isNull();
            assertThat(new Keyring(key, null, local).keyFor(ServerAddress.parse(address)))
                    .isEqualTo(key);
            assertThat(new Keyring(key, null, local).keyFor(other)).isNull();

            Path backup = data.resolve("backup.zip");
            assertThat(Cli.run("backup", backup, "--database-url", database).status())
                    .isZero();
            Map<String, byte[]> tables = Zips.unzip(Files.readAllBytes(backup));
            assertThat(tables.get("tables/project_key.tsv")).isNotEmpty();
            assertThat(server.stderr())
                    .contains("the operator signed in", "made the read key", "was refused POST /api/v1/studies");
            assertThat(server.stdout()
                            + server.stderr()
                            + tables.values().stream()
                                    .map(rows -> new String(rows, StandardCharsets.UTF_8))
                                    .toList())
                    .doesNotContain(token, key, session);

            server.kill();
            assertThat(new Keyring(null, null, local).keyFor(ServerAddress.parse(address)))
                    .isNull();
        }
    }

    private static HttpRequest.Builder post(String address, String path, JsonObject body) {
        return HttpRequest.newBuilder(URI.create(address + "/api/v1" + path))
                .header("Origin", address)
                .POST(HttpRequest.BodyPublishers.ofString(body.encode()));
    }
}
