package dev.frametail.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.UUID;

/** Calls a server's API with some headers, such as a key or a session. Every answer is held against the API's description. */
public record ApiClient(TestServer server, Map<String, String> headers) {
    public static final String OPERATOR_TOKEN = "the-operator-of-this-test";

    public static ApiClient visitor(TestServer server) {
        return new ApiClient(server, Map.of());
    }

    /** For a server that has {@link #OPERATOR_TOKEN}. */
    public static ApiClient operator(TestServer server) {
        return bearing(server, OPERATOR_TOKEN);
    }

    public static ApiClient bearing(TestServer server, String secret) {
        return new ApiClient(server, Map.of("Authorization", "Bearer " + secret));
    }

    /** A page of the server's own, in a browser that has this session. */
    public static ApiClient browser(TestServer server, String session) {
        return new ApiClient(
                server,
                Map.of("Cookie", "frametail-session=" + session, "Origin", "http://127.0.0.1:" + server.port()));
    }

    /** Gives the person a session, as their provider's sign-in would. */
    public static ApiClient signedIn(TestServer server, String person) {
        String secret = UUID.randomUUID().toString();
        TestDatabase.sql(
                server.databaseUrl(),
                "INSERT INTO browser_session VALUES (sha256('%s'), '%s', NULL, now() + interval '1 hour')"
                        .formatted(secret, person));
        return browser(server, secret);
    }

    /** {@code path} follows /api/v1. A body is sent as its text. */
    public HttpResponse<String> call(String method, String path, Object body) {
        return ApiContract.assertDescribed(TestServer.send(
                request("/api/v1" + path).method(method, HttpRequest.BodyPublishers.ofString(body.toString()))));
    }

    public HttpRequest.Builder request(String wholePath) {
        HttpRequest.Builder request = server.request(wholePath);
        headers.forEach(request::header);
        return request;
    }

    public int status(String method, String path) {
        return call(method, path, "").statusCode();
    }

    public JsonObject get(String path) {
        return json("GET", path, "");
    }

    /** For a call that must succeed. */
    public JsonObject json(String method, String path, Object body) {
        HttpResponse<String> response = call(method, path, body);
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 204);
        return response.body().isEmpty() ? new JsonObject() : new JsonObject(response.body());
    }

    /** Gives its id. */
    public String newProject(String name) {
        return json("POST", "/projects", JsonObject.of("name", name)).getString("id");
    }

    /** Gives its secret. */
    public String newKey(String project, String role) {
        return json("POST", "/projects/" + project + "/keys", JsonObject.of("role", role))
                .getString("key");
    }
}
