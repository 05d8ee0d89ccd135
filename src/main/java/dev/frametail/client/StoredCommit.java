package dev.frametail.client;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The finished runs on a server that share one value of a tag, such as a commit. */
public record StoredCommit(String name, List<RunLink> runs) {
    record Answer(@Nullable List<Value> values) {}

    record Value(String value, List<UUID> runs) {}

    /**
     * The newest values of the tag {@code by} among the runs that have all of {@code tags}, the newest first.
     */
    public static List<StoredCommit> latest(Api api, String by, Map<String, String> tags) {
        String filters = tags.entrySet().stream()
                .map(tag -> "&tag." + Api.encode(tag.getKey()) + "=" + Api.encode(tag.getValue()))
                .collect(Collectors.joining());
        return commitsOf(api, api.get("/fleet/latest?by=" + Api.encode(by) + filters, Answer.class));
    }

    /** A hash may be abbreviated on either side. */
    public boolean isNamed(String other) {
        String hash = "\\p{XDigit}{7,}";
        return name.equals(other)
                || (name.matches(hash)
                        && other.matches(hash)
                        && name.regionMatches(true, 0, other, 0, Math.min(name.length(), other.length())));
    }

    private static List<StoredCommit> commitsOf(Api api, Answer answer) {
        if (answer.values() == null) {
            throw api.notFrametail();
        }
        return answer.values().stream()
                .map(value -> new StoredCommit(
                        value.value(),
                        value.runs().stream()
                                .map(id -> new RunLink(api.server(), id.toString()))
                                .toList()))
                .toList();
    }
}
