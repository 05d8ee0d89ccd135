package dev.frametail.run.store;

import static dev.frametail.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.database.Pools;
import dev.frametail.database.Sql;
import dev.frametail.recording.Rows;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ChunkStoreTest {
    @Test
    void aPageIsLetGoWhileTheNextIsRead() throws Exception {
        Vertx vertx = Vertx.vertx();
        try (TestServer server = TestServer.start()) {
            ChunkStore chunks =
                    new ChunkStore(new Sql(Pools.open(vertx, DatabaseUrl.parse(server.databaseUrl()), "test")));
            UUID run = UUID.fromString(
                    StreamProbe.record(server.port(), new JsonObject()).getString("run"));
            chunks.insertPacked(run, 0, new Rows(new long[ChunkStore.PAGE], Map.of()))
                    .await();
            chunks.insertPacked(run, ChunkStore.PAGE, new Rows(new long[1], Map.of()))
                    .await();
            CompletableFuture<WeakReference<long[]>> firstPage = new CompletableFuture<>();
            Promise<Void> lastPageRead = Promise.promise();

            Future<Void> reading = chunks.read(
                    run,
                    0,
                    (offset, page) -> firstPage.complete(new WeakReference<>(page))
                            ? Future.succeededFuture()
                            : lastPageRead.future());

            WeakReference<long[]> page = firstPage.get();
            await().until(() -> {
                System.gc();
                return page.refersTo(null);
            });
            assertThat(reading.isComplete()).isFalse();
            lastPageRead.complete();
            reading.await();
        } finally {
            vertx.close().await();
        }
    }
}
