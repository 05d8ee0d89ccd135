package dev.frametail.server.http;

import io.vertx.ext.web.RoutingContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** A request's query parameters. One that cannot be read is a 400 that names it. */
public record Query(RoutingContext request) {
    /** {@code expected} finishes the sentence "'name' must be …". */
    public <T> Optional<T> get(String name, String expected, Function<String, T> reader) {
        List<String> given = request.queryParam(name);
        if (given.size() > 1) {
            throw new Problem(400, "'" + name + "' is given more than once.");
        }
        try {
            return given.stream().findFirst().map(reader);
        } catch (RuntimeException e) {
            throw new Problem(400, "'" + name + "' must be " + expected + ".");
        }
    }

    /** False unless it is given as {@code true}. */
    public boolean flag(String name) {
        return get(
                        name,
                        "true or false",
                        text -> Objects.requireNonNull(
                                Map.of("true", true, "false", false).get(text)))
                .orElse(false);
    }

    /** Refuses other parameters. In a DELETE, ignoring a misspelt filter would delete too much. */
    /**
     * The parameters such as {@code tag.NAME}, by their NAME. Refuses any but those and the {@code others}, because a
     * misspelt filter would give the wrong runs.
     */
    public Map<String, String> prefixed(String prefix, List<String> others) {
        Map<String, String> values = new LinkedHashMap<>();
        // By entries, since a lookup by name ignores case, and these names do not.
        for (Map.Entry<String, String> given : request.queryParams()) {
            String name = given.getKey();
            if (!name.startsWith(prefix)) {
                if (!others.contains(name)) {
                    throw new Problem(
                            400, "The only parameters here are " + String.join(", ", others) + ", " + prefix + "NAME.");
                }
            } else if ((name + given.getValue()).indexOf(0) >= 0) {
                throw new Problem(400, "A " + prefix.replace(".", "") + " must be text without a NUL character.");
            } else if (values.put(name.substring(prefix.length()), given.getValue()) != null) {
                throw new Problem(400, "'" + name + "' is given more than once.");
            }
        }
        return values;
    }

    /** Refuses other parameters. In a DELETE, ignoring a misspelt filter would delete too much. */
    public void allowOnly(String... names) {
        if (!List.of(names).containsAll(request.queryParams().names())) {
            throw new Problem(400, "The only parameters here are " + String.join(", ", names) + ".");
        }
    }
}
