package dev.frametail.fleet;

import dev.frametail.library.Cursor;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The runs that started at {@code from} or later and before {@code to}, and that have all of these tags.
 *
 * @param project null for the whole server
 * @param unverified whether to take the runs of ingest keys in place of all others; the two are never mixed
 */
public record Selection(
        Instant from,
        Instant to,
        Map<String, String> tags,
        @Nullable String project,
        boolean unverified) {
    public static final Instant EARLIEST = Cursor.EARLIEST;
    public static final Instant LATEST = Cursor.LATEST;

    Selection with(String tag, String value) {
        Map<String, String> more = new HashMap<>(tags);
        more.put(tag, value);
        return new Selection(from, to, more, project, unverified);
    }
}
