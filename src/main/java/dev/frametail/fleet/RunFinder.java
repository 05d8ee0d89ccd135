package dev.frametail.fleet;

import dev.frametail.database.Sql;
import dev.frametail.library.Cursor;
import dev.frametail.run.store.RunStore;
import dev.frametail.stats.Rules;
import dev.frametail.stats.Stats;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds stored runs and their tags, without reading a frame. */
final class RunFinder {
    private static final String AT_ANY_TIME = "tags @> $3 AND ($4::text IS NULL OR project = $4) AND unverified = $5";
    private static final String SELECTED = "started_at >= $1 AND started_at < $2 AND " + AT_ANY_TIME;
    private static final int MOST_TAGS = 200;
    private static final int MOST_LATEST_VALUES = 50;
    private static final int MOST_RUNS_OF_VALUE = 20;

    private final Sql sql;

    /** A run that was found. {@code chunkBytes} is about what its chunks take while they wait to be decoded. */
    record Entry(
            UUID id,
            Instant startedAt,
            @Nullable String label,
            Map<String, String> tags,
            Rules rules,
            long chunkBytes) {
        Cursor cursor() {
            return new Cursor(startedAt, id);
        }

        RunFigures with(Stats stats) {
            return new RunFigures(id, startedAt, label, tags, stats);
        }
    }

    /** A value is empty for the runs that lack the tag. {@code among} is how many values there are in all. */
    record Value(Optional<String> text, long among) {}

    RunFinder(Sql sql) {
        this.sql = sql;
    }

    /** Newest first. */
    Future<List<Entry>> runs(Selection selection, Cursor after, int most) {
        return sql.list(
                RunFinder::entry,
                """
                SELECT page.*,
                    (SELECT coalesce(sum(octet_length(data) + 200), 0) FROM run_chunk WHERE run_id = page.id) AS bytes
                FROM (
                    SELECT id, started_at, label, tags, rules FROM run WHERE %s AND (started_at, id) < ($6, $7)
                    ORDER BY started_at DESC, id DESC LIMIT $8
                ) AS page
                ORDER BY started_at DESC, id DESC
                """.formatted(SELECTED),
                arguments(selection, utc(after.startedAt()), after.id(), most));
    }

    /** The commonest first. */
    Future<List<Fleet.Tag>> tags(Selection selection) {
        return sql.list(
                row -> new Fleet.Tag(row.getString(0), row.getLong(1), row.getLong(2)),
                """
                SELECT key, sum(runs)::int8, count(*) FROM (
                    SELECT key, count(*) AS runs FROM run, jsonb_each_text(tags) WHERE %s GROUP BY key, value
                ) AS pairs
                GROUP BY key ORDER BY 2 DESC, key LIMIT $6
                """.formatted(SELECTED),
                arguments(selection, MOST_TAGS));
    }

    /** A tag's commonest values, sorted by their first run ever (even outside the time range), so the newest release is first. */
    Future<List<Value>> values(Selection selection, @Nullable String tag, int most) {
        return sql.list(
                row -> new Value(Optional.ofNullable(row.getString(0)), row.getLong(1)),
                """
                SELECT value, among FROM (
                    SELECT tags ->> $6::text AS value, count(*) OVER () AS among
                    FROM run WHERE %1$s GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT $7
                ) AS commonest LEFT JOIN (
                    SELECT tags ->> $6::text AS value, min(started_at) AS first_seen FROM run WHERE %2$s GROUP BY 1
                ) AS ever USING (value)
                ORDER BY value IS NULL, first_seen DESC, value
                """.formatted(SELECTED, AT_ANY_TIME),
                arguments(selection, tag, most));
    }

    /** The projects that have selected runs. */
    Future<List<String>> projects(Selection selection) {
        return sql.list(
                row -> row.getString(0),
                "SELECT DISTINCT project FROM run WHERE project IS NOT NULL AND " + SELECTED + " ORDER BY 1",
                arguments(selection));
    }

    /** The newest first. A value is as old as its first run, so running an old commit again does not make it the latest. */
    Future<List<Fleet.TaggedRuns>> latest(Selection selection, String tag) {
        return sql.list(
                row -> new Fleet.TaggedRuns(row.getString(0), List.of(row.getArrayOfUUIDs(1))),
                """
                SELECT tags ->> $6::text,
                    coalesce((array_agg(id ORDER BY started_at DESC, id) FILTER (WHERE finished))[1:$7], '{}')
                FROM run WHERE %s AND tags ->> $6::text IS NOT NULL
                GROUP BY 1 ORDER BY min(started_at) DESC, 1 LIMIT $8
                """.formatted(SELECTED),
                arguments(selection, tag, MOST_RUNS_OF_VALUE, MOST_LATEST_VALUES));
    }

    /** A tag's newest values, in the order of their first run ever (even outside the time range). */
    Future<List<Value>> valuesInOrder(Selection selection, String tag, int most) {
        return sql.list(
                row -> new Value(Optional.of(row.getString(0)), row.getLong(1)),
                """
                SELECT value, among FROM (
                    SELECT tags ->> $6::text AS value, min(started_at) AS first_seen, count(*) OVER () AS among
                    FROM run WHERE %s AND tags ->> $6::text IS NOT NULL
                    GROUP BY 1 HAVING bool_or(started_at >= $1 AND started_at < $2)
                    ORDER BY 2 DESC, 1 DESC LIMIT $7
                ) AS latest
                ORDER BY first_seen, value
                """.formatted(AT_ANY_TIME),
                arguments(selection, tag, most));
    }

    private static Entry entry(Row row) {
        return new Entry(
                row.getUUID("id"),
                row.getOffsetDateTime("started_at").toInstant(),
                row.getString("label"),
                RunStore.tagsOf(row),
                Rules.named(row.getString("rules")).orElseThrow(),
                row.getLong("bytes"));
    }

    /** A selection is the first five arguments of a statement. */
    private static @Nullable Object[] arguments(Selection selection, @Nullable Object... more) {
        return Stream.concat(
                        Stream.of(
                                utc(selection.from()),
                                utc(selection.to()),
                                new JsonObject(new HashMap<>(selection.tags())),
                                selection.project(),
                                selection.unverified()),
                        Stream.of(more))
                .toArray();
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
