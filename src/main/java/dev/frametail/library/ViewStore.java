package dev.frametail.library;

import dev.frametail.database.Sql;
import dev.frametail.project.Thing;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code view} table. */
public record ViewStore(Sql sql) {
    private static final int MOST_LISTED = 200;

    /** {@code frozen} is null unless it has been published, which was at {@code changedAt}. */
    record Stored(
            String project,
            int revision,
            Instant changedAt,
            View view,
            @Nullable String frozen) {}

    /** {@code kind} is {@code view} or {@code published}. */
    public record Listed(UUID id, String kind, String label, Instant at) {}

    public Future<UUID> create(String project, View view) {
        return create(project, view, null);
    }

    /** The latest first. */
    public Future<List<Listed>> list(String project) {
        return sql.list(
                row -> new Listed(
                        row.getUUID(0),
                        row.getString(1),
                        row.getString(2),
                        row.getOffsetDateTime(3).toInstant()),
                """
                SELECT id, CASE WHEN frozen IS NULL THEN 'view' ELSE 'published' END, question::json ->> 'title', changed_at
                FROM view WHERE project = $1 ORDER BY changed_at DESC LIMIT $2
                """,
                project,
                MOST_LISTED);
    }

    public Future<?> delete(UUID id) {
        return sql.update("DELETE FROM view WHERE id = $1", id);
    }

    Future<UUID> create(String project, View view, @Nullable String frozen) {
        UUID id = UUID.randomUUID();
        return sql.update(
                        "INSERT INTO view (id, project, question, frozen) VALUES ($1, $2, $3, $4)",
                        id,
                        project,
                        view.json(),
                        frozen)
                .map(id);
    }

    /** Blocks. */
    Stored get(UUID id) {
        Row row = sql.first(Function.identity(), "SELECT * FROM view WHERE id = $1", id)
                .await()
                .orElseThrow(Thing.Kind.VIEW::missing);
        return new Stored(
                row.getString("project"),
                row.getInteger("revision"),
                row.getOffsetDateTime("changed_at").toInstant(),
                View.parse(row.getString("question")),
                row.getString("frozen"));
    }

    Future<Optional<View>> latest(String project) {
        return sql.first(
                row -> View.parse(row.getString(0)),
                "SELECT question FROM view WHERE project = $1 AND frozen IS NULL ORDER BY changed_at DESC LIMIT 1",
                project);
    }

    /** Gives false if it is no longer at this revision. */
    Future<Boolean> replace(UUID id, int revision, View view) {
        return sql.update(
                        "UPDATE view SET question = $3, revision = revision + 1, changed_at = now() WHERE id = $1 AND revision = $2",
                        id,
                        revision,
                        view.json())
                .map(changed -> changed > 0);
    }
}
