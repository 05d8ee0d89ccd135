package dev.frametail.testing;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.database.Pools;
import dev.frametail.database.Sql;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Rows;
import dev.frametail.run.store.ChunkStore;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Reads what a server's database holds of a run, row by row and with every channel. */
public final class StoredRows {
    private StoredRows() {}

    public static Rows of(String databaseUrl, String run) {
        Vertx vertx = Vertx.vertx();
        try {
            List<Rows> pages = new ArrayList<>();
            new ChunkStore(new Sql(Pools.open(vertx, DatabaseUrl.parse(databaseUrl), "test")))
                    .read(
                            UUID.fromString(run),
                            0,
                            Channel.ALL,
                            (offset, rows) -> Future.succeededFuture(pages.add(rows)))
                    .await();
            return Rows.join(pages);
        } finally {
            vertx.close().await();
        }
    }
}
