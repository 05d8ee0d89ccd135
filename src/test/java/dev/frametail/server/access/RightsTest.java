package dev.frametail.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.testing.ApiClient;
import dev.frametail.testing.ApiContract;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every route of the OpenAPI document and every stream message, as each kind of caller. The runs are synthetic. */
class RightsTest {
    private static final String READ_TOKEN = "a-token-that-only-reads";
    private static final String ADMINS = "admin-key admin operator";
    private static final String WRITERS = "write-key editor " + ADMINS;
    private static final String READERS = "read-key viewer read-token " + WRITERS;
    private static final String EVERYONE =
            "visitor wrong-token revoked-key ended-session stranger other-key ingest-key " + READERS;

    /** Who is let in, written apart from the server's own table. The first that matches counts, and a route without any fails. */
    private static final List<Map.Entry<String, String>> ALLOWED = List.of(
            Map.entry(
                    "GET /(health/.*|metrics|api/v1/(openapi.yaml|baseline|stream|session|projects|population/.*))|POST /api/v1/devices",
                    EVERYONE),
            Map.entry("(POST|PATCH|DELETE) /api/v1/session(/provider)?", "stranger ended-session viewer editor admin"),
            // It takes the run's own token, which none of these has.
            Map.entry("PUT /api/v1/runs/\\{id}/system", ""),
            Map.entry(
                    "POST /api/v1/projects(/\\{project}/moves)?|GET /api/v1/stored|DELETE /api/v1/population/.*",
                    "operator"),
            Map.entry(".* /api/v1/projects/\\{project}/(keys|members).*|PATCH /api/v1/projects/\\{project}", ADMINS),
            Map.entry("GET /api/v1/(fleet/.*|projects/\\{project}.*|(runs|studies|suites|views)/\\{id}.*)", READERS),
            Map.entry(
                    "(POST|PUT|PATCH|DELETE) /api/v1/(captures|(studies|suites|runs|views)(/.*)?|projects/\\{project}/.*)",
                    WRITERS));

    @AutoClose
    private static final TestServer SERVER =
            TestServer.start("operator-token=" + ApiClient.OPERATOR_TOKEN, "read-token=" + READ_TOKEN);

    private static final ApiClient OPERATOR = ApiClient.operator(SERVER);
    private static final Map<String, String> KEYS = new LinkedHashMap<>();
    private static final Map<String, ApiClient> CALLERS = new LinkedHashMap<>();

    @BeforeAll
    static void makeCallers() {
        OPERATOR.newProject("studio");
        List.of("ingest", "read", "write", "admin")
                .forEach(role -> KEYS.put(role + "-key", OPERATOR.newKey("studio", role)));
        JsonObject revoked = OPERATOR.json("POST", "/projects/studio/keys", JsonObject.of("role", "admin"));
        OPERATOR.json("DELETE", "/projects/studio/keys/" + revoked.getString("id"), "");
        KEYS.putAll(Map.of(
                "revoked-key",
                revoked.getString("key"),
                "other-key",
                OPERATOR.newKey("default", "admin"),
                "wrong-token",
                "guess",
                "read-token",
                READ_TOKEN,
                "operator",
                ApiClient.OPERATOR_TOKEN));
        KEYS.forEach((name, key) -> CALLERS.put(name, ApiClient.bearing(SERVER, key)));
        CALLERS.put("visitor", ApiClient.visitor(SERVER));
        CALLERS.put("ended-session", ApiClient.browser(SERVER, "no-longer"));
        List.of("viewer", "editor", "admin")
                .forEach(role -> OPERATOR.json(
                        "PUT", "/projects/studio/members/" + role + "@studio.test", JsonObject.of("role", role)));
        signIn();
    }

    static Stream<String> routes() {
        JsonObject paths = ApiContract.document().getJsonObject("paths");
        return paths.fieldNames().stream()
                .flatMap(path -> paths.getJsonObject(path).fieldNames().stream()
                        .filter(field -> !field.equals("parameters"))
                        .map(method -> method.toUpperCase(Locale.ROOT) + " " + path));
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aRouteLetsInThoseWhomItShouldAndHidesWhatIsPrivate(String route) {
        List<String> allowed = List.of(ALLOWED.stream()
                .filter(rule -> route.matches(rule.getKey()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Say who may " + route))
                .getValue()
                .split(" ", -1));
        String method = route.substring(0, route.indexOf(' '));
        String path = null;
        for (Map.Entry<String, ApiClient> caller : CALLERS.entrySet()) {
            path = path == null || method.equals("DELETE") ? fill(route.substring(method.length() + 1)) : path;
            HttpResponse<String> answer = TestServer.send(
                    caller.getValue().request(path).method(method, HttpRequest.BodyPublishers.noBody()));
            String what = caller.getKey() + ": " + answer.body();
            boolean isRefused = List.of(401, 403).contains(answer.statusCode())
                    || (answer.statusCode() == 404
                            && answer.body().matches(".*There is no (stored run|study|view|project).*"));
            assertThat(answer.statusCode()).as(what).isLessThan(500);
            assertThat(isRefused).as(what).isEqualTo(!allowed.contains(caller.getKey()));
            if (route.matches(".*\\{(id|project)}.*")
                    && !route.endsWith("/moves")
                    && !List.of(READERS.split(" ", -1)).contains(caller.getKey())) {
                assertThat(answer.statusCode()).as(what).isEqualTo(404);
            }
        }
        if (route.equals("DELETE /api/v1/session")) {
            signIn();
        }
    }

    @Test
    void everyRuleOfTheApiBelongsToADescribedRouteAndARouteWithoutOneStopsTheServer() {
        assertThat(RouteRules.ALL.stream()
                        .filter(entry -> entry.path().startsWith("/api/"))
                        .map(entry -> entry.method() + " " + entry.path().replaceAll(":(\\w+)", "{$1}")))
                .isSubsetOf(routes().toList());
        Vertx vertx = Vertx.vertx();
        try {
            assertThatThrownBy(() -> new Admission(null, null, null, null)
                            .mount(
                                    Router.router(vertx),
                                    List.of(router -> router.get("/api/v1/new").handler(request -> request.end()))))
                    .hasMessageContaining("/api/v1/new has no rule");
        } finally {
            vertx.close();
        }
    }

    @Test
    void onlyAStartThatWasLetInOpensTheOtherMessagesAndNoKeyStandsForARunsToken() {
        List<JsonObject> messages = List.of(
                StreamProbe.jsonBatch(0, 16),
                JsonObject.of("type", "mark", "offset", 0, "name", "a"),
                JsonObject.of("type", "longFrame", "offset", 0, "script", "a", "durationMs", 60),
                JsonObject.of("type", "finish"));
        String run = newRun();
        KEYS.forEach((name, key) -> {
            try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
                client.sendResume(JsonObject.of("run", run, "token", key)).expectError("forbidden");
                client.send(JsonObject.of("type", "start", "key", key, "project", "studio"));
                if (List.of("ingest-key", "write-key", "admin-key", "operator").contains(name)) {
                    String id = client.expect("started").getString("run");
                    messages.forEach(client::send);
                    client.expect("result");
                    JsonObject stored = OPERATOR.get("/runs/" + id);
                    assertThat(stored.getString("project")).isEqualTo("studio");
                    assertThat(stored.getBoolean("unverified")).isEqualTo(name.equals("ingest-key"));
                } else {
                    client.expectError("forbidden");
                    messages.forEach(message -> client.send(message).expectError("not-started"));
                }
            }
        });
    }

    @Test
    void aCookieChangesNothingWithoutTheServersOwnOrigin() {
        String cookie = CALLERS.get("admin").headers().get("Cookie");
        String run = "/runs/" + newRun();

        assertThat(new ApiClient(SERVER, Map.of("Cookie", cookie)).status("DELETE", run))
                .isEqualTo(403);
        assertThat(new ApiClient(SERVER, Map.of("Cookie", cookie, "Origin", "http://127.0.0.1:1"))
                        .status("DELETE", run))
                .isEqualTo(403);
        assertThat(new ApiClient(SERVER, Map.of("Cookie", cookie, "Origin", "http://127.0.0.1:1")).status("GET", run))
                .isEqualTo(404);
        assertThat(new ApiClient(SERVER, Map.of("Cookie", cookie)).status("GET", run))
                .isEqualTo(200);
    }

    private static void signIn() {
        List.of("viewer", "editor", "admin", "stranger")
                .forEach(name -> CALLERS.put(name, ApiClient.signedIn(SERVER, name + "@studio.test")));
    }

    /** A study serves for a suite: the two have the same rights, and a route's own complaint is no refusal. */
    private static String fill(String template) {
        String id = template.contains("{id}") ? newThing(template) : "";
        return template.replace("{id}", id)
                        .replace("{project}", "studio")
                        .replace("{type}", "phone")
                        .replace("{key}", UUID.randomUUID().toString())
                        .replace("{person}", "nobody@studio.test")
                + (template.matches("/api/v1/(fleet/.*|captures|studies(/example)?|suites(/logs)?)")
                        ? "?project=studio" + (template.endsWith("example") ? "&kind=none" : "")
                        : "");
    }

    private static String newThing(String template) {
        if (template.contains("/runs/{id}")) {
            return newRun();
        }
        return template.contains("/views/{id}")
                ? OPERATOR.json("POST", "/projects/studio/views", JsonObject.of("columns", "gpu"))
                        .getString("id")
                : OPERATOR.json("POST", "/studies?project=studio", "{}").getString("id");
    }

    private static String newRun() {
        return StreamProbe.record(SERVER.port(), JsonObject.of("key", KEYS.get("write-key")), 16, 17)
                .getString("run");
    }
}
