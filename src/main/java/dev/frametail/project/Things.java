package dev.frametail.project;

import dev.frametail.database.Sql;
import dev.frametail.run.live.Runs;
import io.vertx.core.Future;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds out whose a run or a study is, and keeps its share link. */
public record Things(Sql sql, Runs runs) {
    /** By its own id or by that of its share link. A run in memory is found without the database, and need not be stored. */
    public Future<Optional<Thing>> find(Thing.Kind kind, UUID linkId) {
        if (kind != Thing.Kind.RUN) {
            return findStored(kind, linkId);
        }
        return runs.headerIfHeld(linkId)
                .compose(held -> held.isPresent()
                        ? Future.succeededFuture(held.map(Thing::of))
                        : findStored(kind, linkId)
                                .transform(stored ->
                                        stored.succeeded() && stored.result().isPresent()
                                                ? Future.succeededFuture(stored.result())
                                                : findOnOtherNodes(linkId, stored.cause())));
    }

    public Future<Optional<UUID>> shareIdOf(Thing thing) {
        return sql.first(
                row -> row.getUUID(0),
                "SELECT share_id FROM " + thing.kind() + " WHERE id = $1 AND share_id IS NOT NULL",
                thing.id());
    }

    /** Keeps the link that it has. One that was withdrawn never comes back. */
    public Future<?> setShared(Thing thing, boolean isShared) {
        return sql.update(
                "UPDATE " + thing.kind() + " SET share_id = CASE WHEN $2 THEN coalesce(share_id, $3) END WHERE id = $1",
                thing.id(),
                isShared,
                UUID.randomUUID());
    }

    private Future<Optional<Thing>> findStored(Thing.Kind kind, UUID linkId) {
        return sql.first(
                row -> new Thing(
                        kind, row.getUUID(0), row.getString(1), row.getBuffer(2).getBytes(), linkId),
                "SELECT id, project, token_hash FROM " + kind + " WHERE id = $1 OR share_id = $1",
                linkId);
    }

    /** Another node does not tell the token's hash, so no token changes a run that is found there. */
    private Future<Optional<Thing>> findOnOtherNodes(UUID id, @Nullable Throwable databaseFailure) {
        return runs.viewOnOtherNodes(id)
                .compose(view -> view.isEmpty() && databaseFailure != null
                        ? Future.failedFuture(databaseFailure)
                        : Future.succeededFuture(
                                view.map(run -> new Thing(Thing.Kind.RUN, id, run.project(), new byte[0], id))));
    }
}
