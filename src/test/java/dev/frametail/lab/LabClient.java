package dev.frametail.lab;

import static dev.frametail.testing.ApiContract.assertDescribed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The lab's routes as a client calls them. Every answer is held against the API's description. */
record LabClient(int port) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/v1" + path))
                .timeout(Duration.ofSeconds(60));
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return assertDescribed(TestServer.send(request));
    }

    HttpResponse<String> get(String path) {
        return send(request(path));
    }

    byte[] download(String path) {
        return download(request(path));
    }

    /** With the token of the study or suite, so that the logs are the originals. */
    byte[] ownersZip(String collection, JsonObject made) {
        return download(request(collection + made.getString("id") + "/report.zip")
                .header("Authorization", "Bearer " + made.getString("token")));
    }

    static byte[] download(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), BodyHandlers.ofByteArray())
                .join()
                .body();
    }

    HttpResponse<String> upload(String query, byte[] file) {
        return send(request("/captures?" + query).POST(BodyPublishers.ofByteArray(file)));
    }

    HttpResponse<String> create(JsonObject plan) {
        return send(request("/studies").POST(BodyPublishers.ofString(plan.encode())));
    }

    HttpResponse<String> replace(JsonObject study, JsonObject plan) {
        return send(owned("/studies/", study).PUT(BodyPublishers.ofString(plan.encode())));
    }

    HttpResponse<String> replaceIfMatch(JsonObject study, String tags, JsonObject plan) {
        return send(owned("/studies/", study).header("If-Match", tags).PUT(BodyPublishers.ofString(plan.encode())));
    }

    HttpResponse<String> delete(String collection, JsonObject made) {
        return send(owned(collection, made).DELETE());
    }

    private HttpRequest.Builder owned(String collection, JsonObject made) {
        return request(collection + made.getString("id")).header("Authorization", "Bearer " + made.getString("token"));
    }

    static JsonObject json(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isIn(200, 201);
        return new JsonObject(response.body());
    }

    static void assertProblem(HttpResponse<String> response, int status, String cause) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(new JsonObject(response.body()).getString("detail")).contains(cause);
    }

    /** Of an import, or of the first group of a plan or of findings. */
    static JsonObject firstRun(JsonObject holder) {
        JsonObject group =
                holder.containsKey("groups") ? holder.getJsonArray("groups").getJsonObject(0) : holder;
        return group.getJsonArray("runs").getJsonObject(0);
    }

    static JsonObject plan(String... files) {
        JsonArray runs = new JsonArray(
                Stream.of(files).map(file -> JsonObject.of("file", file)).toList());
        return JsonObject.of("groups", JsonArray.of(JsonObject.of("name", "A", "runs", runs)));
    }

    /** Frames of 10 to 20 ms, hardly any two alike. */
    static byte[] log(long seed, int frames) {
        return new Random(seed)
                .ints(frames, 10_000_000, 20_000_000)
                .mapToObj(nanos -> BigDecimal.valueOf(nanos, 6).toPlainString())
                .collect(Collectors.joining("\n", "intervalMs\n", "\n"))
                .getBytes(UTF_8);
    }

    /** Gzip members may follow each other, so a huge file costs little to make. */
    static byte[] gzip(byte[] content, int times) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write(content);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int i = 0; i < times; i++) {
            member.writeTo(file);
        }
        return file.toByteArray();
    }
}
