package dev.frametail.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Synthetic inputs whose answers were worked out apart from the product, by sorting with numpy. */
public final class Vectors {
    public static final ObjectMapper JSON = new ObjectMapper();

    private Vectors() {}

    public static Stream<Named<JsonNode>> statistics() {
        return cases("statistics.json");
    }

    public static Stream<Named<JsonNode>> cases(String file) {
        try (InputStream in = Vectors.class.getResourceAsStream("/vectors/" + file)) {
            return JSON.readTree(in)
                    .valueStream()
                    .map(one -> Named.of(one.get("name").asText(), one));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static double[] doubles(JsonNode array) {
        return array.valueStream().mapToDouble(JsonNode::asDouble).toArray();
    }

    /** Everything in {@code expected} is in {@code actual}, numbers to a relative 1e-9. */
    public static void assertAgrees(JsonNode actual, JsonNode expected) {
        assertAgrees(actual, expected, "$");
    }

    /** The same for a Vert.x object or array. */
    public static void assertAgrees(Iterable<?> actual, JsonNode expected) {
        try {
            assertAgrees(JSON.readTree(actual.toString()), expected);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void assertAgrees(JsonNode actual, JsonNode expected, String path) {
        assertThat(actual.getNodeType()).as(path).isEqualTo(expected.getNodeType());
        if (expected.isObject()) {
            expected.forEachEntry((name, value) -> assertAgrees(actual.path(name), value, path + "." + name));
        } else if (expected.isArray()) {
            assertThat(actual.size()).as("size of %s", path).isEqualTo(expected.size());
            for (int i = 0; i < expected.size(); i++) {
                assertAgrees(actual.get(i), expected.get(i), path + "[" + i + "]");
            }
        } else if (expected.isNumber()) {
            assertThat(actual.asDouble()).as(path).isCloseTo(expected.asDouble(), withinPercentage(1e-7));
        } else {
            assertThat(actual.asText()).as(path).isEqualTo(expected.asText());
        }
    }
}
