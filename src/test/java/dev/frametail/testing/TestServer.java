package dev.frametail.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.server.Server;
import dev.frametail.server.settings.Settings;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** A real server in this JVM, on a free port. */
public final class TestServer implements AutoCloseable {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Server server;
    private final URI uri;
    private final String databaseUrl;

    private TestServer(Server server, URI uri, String databaseUrl) {
        this.server = server;
        this.uri = uri;
        this.databaseUrl = databaseUrl;
    }

    /** Settings are "name=value". Unless they name a database, the server gets an empty one. */
    public static TestServer start(String... settings) {
        Map<String, String> flags = new HashMap<>(Map.of("port", "0", "allow-host", "*.test"));
        for (String setting : settings) {
            int equals = setting.indexOf('=');
            flags.put(setting.substring(0, equals), setting.substring(equals + 1));
        }
        String databaseUrl = flags.computeIfAbsent("database-url", name -> TestDatabase.fresh());
        Server server = new Server(Settings.resolve(flags, Map.of(), null));
        try {
            return new TestServer(server, server.start().uri(), databaseUrl);
        } catch (InterruptedException | RuntimeException e) {
            server.close();
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    public int port() {
        return uri.getPort();
    }

    public URI uri(String path) {
        return uri.resolve(path);
    }

    public String databaseUrl() {
        return databaseUrl;
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(uri(path)).timeout(Duration.ofSeconds(30));
    }

    public static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public HttpResponse<String> get(String path) {
        return send(request(path));
    }

    public JsonObject getJson(String path) {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new JsonObject(response.body());
    }

    /** The samples in the download of a {@code started} message's run. */
    public double[] storedIntervals(JsonObject started) {
        String csv = get("/api/v1/runs/" + started.getString("run") + "/intervals.csv")
                .body();
        assertThat(csv).startsWith("intervalMs\n");
        return csv.lines().skip(1).mapToDouble(Double::parseDouble).toArray();
    }

    public JsonObject run(JsonObject started) {
        return getJson("/api/v1/runs/" + started.getString("run"));
    }

    /** The value of the series whose line starts with the given name and labels. */
    public double metric(String series) {
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length() + 1)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no series " + series));
    }

    @Override
    public void close() {
        server.close();
    }
}
