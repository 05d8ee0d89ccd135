package dev.frametail.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Holds today's JSON against what a release answered. */
public final class ReleasedAnswers {
    /** Java lets a logarithm differ in its last digit from one processor to another. */
    private static final double RELATIVE_TOLERANCE = 1e-12;

    private ReleasedAnswers() {}

    public static void assertKept(JsonObject released, JsonObject now) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<String> changes = new ArrayList<>();
        collectChanges("", json.readTree(released.encode()), json.readTree(now.encode()), changes);
        assertThat(changes).isEmpty();
    }

    /** An object may have gained fields, and a run or a group notes and warnings. All else must be as it was. */
    public static void collectChanges(String where, JsonNode released, JsonNode now, List<String> changes) {
        if (released.has("changePercent") && released.has("runsToSettle")) {
            collectChangesOfDifference(where, released, now, changes);
        } else if (released.isObject() && now.isObject()) {
            for (Map.Entry<String, JsonNode> field : released.properties()) {
                collectChanges(where + "/" + field.getKey(), field.getValue(), now.path(field.getKey()), changes);
            }
        } else if (where.endsWith("/notes") || where.endsWith("/warnings")) {
            released.valueStream()
                    .filter(said -> now.valueStream().noneMatch(said::equals))
                    .forEach(said -> changes.add("%s has lost %s%n".formatted(where, said)));
        } else if (where.endsWith("/worst")) {
            // These are now ranked by stutter, which short runs have too.
            for (JsonNode run : released) {
                JsonNode same = now.valueStream()
                        .filter(other -> other.get("id").equals(run.get("id")))
                        .findFirst()
                        .orElseThrow();
                collectChanges(where + "/" + run.get("id"), run, same, changes);
            }
        } else if (released.isArray() && now.isArray() && released.size() == now.size()) {
            for (int i = 0; i < released.size(); i++) {
                collectChanges(where + "/" + i, released.get(i), now.get(i), changes);
            }
        } else if (!released.equals(now) && !isSameFigure(released, now)) {
            changes.add("%s was %s and is %s%n".formatted(where, released, now.isMissingNode() ? "gone" : now));
        }
    }

    /**
     * The releases gave pooled figures beside a change. Now they are those that it was computed from, and the least
     * spread, one clock step, is relative to them. That moves an interval by hundredths of a point.
     */
    private static void collectChangesOfDifference(
            String where, JsonNode released, JsonNode now, List<String> changes) {
        for (String field : List.of("changePercent", "verdict", "runsToSettle")) {
            collectChanges(where + "/" + field, released.path(field), now.path(field), changes);
        }
        if (released.get("changePercent").isNull()) {
            return;
        }
        assertThat(100
                        * (now.path("candidate").asDouble()
                                        / now.path("baseline").asDouble()
                                - 1))
                .as(where)
                .isCloseTo(released.get("changePercent").asDouble(), within(1e-6));
        for (int end = 0; end < 2; end++) {
            assertThat(now.path("interval").path(end).asDouble())
                    .as(where)
                    .isCloseTo(released.path("interval").path(end).asDouble(), within(0.05));
        }
    }

    private static boolean isSameFigure(JsonNode released, JsonNode now) {
        return released.isDouble()
                && now.isNumber()
                && Math.abs(released.asDouble() - now.asDouble()) <= RELATIVE_TOLERANCE * Math.abs(released.asDouble());
    }
}
