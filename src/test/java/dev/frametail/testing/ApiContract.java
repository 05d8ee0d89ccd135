package dev.frametail.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.Json;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.OutputUnit;
import io.vertx.json.schema.Validator;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** Checks real responses against the OpenAPI document. A field that the document lacks is a failure too. */
public final class ApiContract {
    private static final JsonObject DOCUMENT = parse();

    private ApiContract() {}

    public static JsonObject document() {
        return DOCUMENT.copy();
    }

    /** Gives the response back, so that a test can go on with it. */
    public static HttpResponse<String> assertDescribed(HttpResponse<String> response) {
        String path = response.uri().getPath();
        String method = response.request().method().toLowerCase(Locale.ROOT);
        JsonObject paths = DOCUMENT.getJsonObject("paths");
        JsonObject responses = paths.fieldNames().stream()
                .filter(template -> path.matches(template.replaceAll("\\{\\w+}", "[^/]+")))
                .map(template -> paths.getJsonObject(template).getJsonObject(method))
                .filter(operation -> operation != null)
                .findFirst()
                .orElseThrow(() -> new AssertionError(method + " " + path + " is not described"))
                .getJsonObject("responses");
        JsonObject described = responses.getJsonObject(
                String.valueOf(response.statusCode()),
                response.statusCode() >= 400 ? responses.getJsonObject("default") : null);
        assertThat(described)
                .as("status %d of %s: %s", response.statusCode(), path, response.body())
                .isNotNull();

        JsonObject content = ((JsonObject) closed(described)).getJsonObject("content");
        if (content == null) {
            assertThat(response.body()).isEmpty();
            return response;
        }
        String type =
                response.headers().firstValue("Content-Type").orElseThrow().split(";", -1)[0];
        assertThat(content.fieldNames()).contains(type);
        if (type.endsWith("json")) {
            assertFits(
                    Json.decodeValue(response.body()),
                    content.getJsonObject(type).getJsonObject("schema"));
        }
        return response;
    }

    public static void assertFitsSchema(String name, JsonObject value) {
        assertFits(value, (JsonObject) closed(JsonObject.of("$ref", "#/components/schemas/" + name)));
    }

    private static void assertFits(Object value, JsonObject schema) {
        JsonSchemaOptions options = new JsonSchemaOptions()
                .setDraft(Draft.DRAFT202012)
                .setBaseUri("app://frametail")
                .setOutputFormat(OutputFormat.Basic);
        OutputUnit outcome = Validator.create(JsonSchema.of(schema), options).validate(value);
        assertThat(outcome.getValid()).as("%s%n%s", outcome, value).isTrue();
    }

    /** A copy with references resolved, which forbids fields that are not described. */
    private static Object closed(Object node) {
        if (node instanceof JsonArray array) {
            return new JsonArray(
                    new ArrayList<>(array.stream().map(ApiContract::closed).toList()));
        }
        if (!(node instanceof JsonObject object)) {
            return node;
        }
        if (object.containsKey("$ref")) {
            JsonObject target = DOCUMENT;
            for (String step : object.getString("$ref").substring(2).split("/", -1)) {
                target = target.getJsonObject(step);
            }
            return closed(target);
        }
        JsonObject copy = new JsonObject();
        object.forEach(field -> copy.put(field.getKey(), closed(field.getValue())));
        if (copy.containsKey("properties") && !copy.containsKey("additionalProperties")) {
            copy.put("additionalProperties", false);
        }
        return copy;
    }

    private static JsonObject parse() {
        Map<String, Object> yaml = new Yaml().load(ApiContract.class.getResourceAsStream("/openapi.yaml"));
        return new JsonObject(new JsonObject(yaml).encode());
    }
}
