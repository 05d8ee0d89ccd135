package dev.frametail.project;

import dev.frametail.database.Sql;
import dev.frametail.run.Token;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * The table {@code project_key}, and what one node remembers of it for its streams: which keys are revoked, and which
 * origins have a key. A key is looked up once, when a stream starts, so a batch pays nothing for it.
 */
public final class Keys {

    private final Sql sql;
    private final Set<UUID> revoked = ConcurrentHashMap.newKeySet();
    private final Map<Runnable, UUID> streams = new ConcurrentHashMap<>();
    private volatile Set<String> origins = Set.of();

    /** A new key. Only now is its secret known. */
    public record Issued(Key key, Token secret) {}

    private record State(UUID id, boolean isRevoked, List<String> origins) {}

    public Keys(Sql sql) {
        this.sql = sql;
    }

    /** {@code authority} is the host and port by which its maker reached the server. */
    public Future<Issued> issue(String authority, String project, Role role, String name, List<String> fromOrigins) {
        Token secret = KeyText.random(authority);
        return sql.one(
                        row -> new Issued(key(row), secret),
                        """
                INSERT INTO project_key (id, project, secret_hash, role, name, origins)
                VALUES ($1, $2, $3, $4, $5, $6) RETURNING *
                """,
                        UUID.randomUUID(),
                        project,
                        Buffer.buffer(secret.hash()),
                        role.toString(),
                        name,
                        fromOrigins.toArray(String[]::new))
                .eventually(this::refresh);
    }

    /** Empty if it is unknown or revoked. */
    public Future<Optional<Key>> find(Token secret) {
        return sql.first(
                Keys::key,
                "SELECT * FROM project_key WHERE secret_hash = $1 AND revoked_at IS NULL",
                Buffer.buffer(secret.hash()));
    }

    public Future<List<Key>> of(String project) {
        return sql.list(
                Keys::key,
                "SELECT * FROM project_key WHERE project = $1 AND revoked_at IS NULL ORDER BY created_at",
                project);
    }

    /** Says whether the project had such a key. Its streams end at once on this node, and on others at their {@link #refresh}. */
    public Future<Boolean> revoke(String project, UUID id) {
        return sql.update(
                        "UPDATE project_key SET revoked_at = now() WHERE project = $1 AND id = $2 AND revoked_at IS NULL",
                        project,
                        id)
                .map(rows -> rows > 0)
                .eventually(this::refresh);
    }

    public Future<?> refresh() {
        return sql.list(
                        row -> new State(row.getUUID(0), row.getBoolean(1), List.of(row.getArrayOfStrings(2))),
                        "SELECT id, revoked_at IS NOT NULL, origins FROM project_key WHERE revoked_at IS NOT NULL OR origins <> '{}'")
                .onSuccess(this::apply);
    }

    public boolean isRevoked(UUID key) {
        return revoked.contains(key);
    }

    public boolean anyLists(String origin) {
        return origins.contains(origin);
    }

    /** Runs {@code end}, on any thread, if the key is revoked before {@link #forget} is called. */
    public void onRevoked(UUID key, Runnable end) {
        streams.put(end, key);
        if (isRevoked(key)) {
            end.run();
        }
    }

    public void forget(Runnable end) {
        streams.remove(end);
    }

    private void apply(List<State> keys) {
        origins = keys.stream()
                .filter(key -> !key.isRevoked())
                .flatMap(key -> key.origins().stream())
                .collect(Collectors.toUnmodifiableSet());
        if (revoked.addAll(keys.stream().filter(State::isRevoked).map(State::id).toList())) {
            streams.forEach((end, key) -> {
                if (isRevoked(key)) {
                    end.run();
                }
            });
        }
    }

    private static Key key(Row row) {
        return new Key(
                row.getUUID("id"),
                row.getString("project"),
                Role.named(row.getString("role")).orElseThrow(),
                row.getString("name"),
                List.of(row.getArrayOfStrings("origins")),
                row.getOffsetDateTime("created_at").toInstant());
    }
}
