package dev.frametail.server;

import dev.frametail.database.Pools;
import dev.frametail.database.Sql;
import dev.frametail.population.DeviceStore;
import dev.frametail.population.Populations;
import dev.frametail.run.ChunkStore;
import dev.frametail.run.LocalBus;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.RunLimits;
import dev.frametail.run.RunMetrics;
import dev.frametail.run.RunServices;
import dev.frametail.run.RunStore;
import dev.frametail.run.Runs;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Operator;
import dev.frametail.server.http.Pages;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.Settings;
import dev.frametail.server.stream.StreamLimits;
import dev.frametail.server.stream.StreamRoute;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Stats;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.sqlclient.Pool;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;

/** One node. Its parts start from the database outwards and stop in the opposite order, so nothing received is lost. */
public final class Server implements AutoCloseable {
    private final Settings settings;
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private boolean closed;

    /** Where a started server is, and which database it uses. */
    public record Ready(URI uri, String database) {}

    public Server(Settings settings) {
        this.settings = settings;
    }

    /** Blocks until the server is ready. Close it afterwards, also if this throws. */
    public synchronized Ready start() throws InterruptedException {
        if (closed) {
            throw new InterruptedException("stopped before it started");
        }
        Metrics metrics = keep(new Metrics());
        // Loading Vert.x and Jackson takes about as long as starting the database, so they go side by side.
        CompletableFuture<Vertx> loading = CompletableFuture.supplyAsync(() -> loadVertx(metrics));
        keep(() -> loading.get().close().await());
        Storage storage = keep(Storage.open(settings));
        Vertx vertx = loading.join();

        String node = "frametail-" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
        Pool pool = Pools.open(vertx, storage.url(), node);
        keep(() -> pool.close().await());
        Sql sql = new Sql(pool);

        LocalBus bus = new LocalBus(vertx);
        Runs runs = new Runs(bus, runServices(sql, node, metrics), workerCount());
        List<String> workers = runs.deploy(vertx).await();
        keep(() -> Future.join(workers.stream().map(vertx::undeploy).toList()).await());

        Populations populations =
                new Populations(bus, new DeviceStore(sql), settings.get(Setting.SCALE), Clock.systemUTC());
        String census = populations.deploy(vertx, metrics.registry()).await();
        keep(() -> vertx.undeploy(census).await());

        Operator operator = new Operator(settings.get(Setting.OPERATOR_TOKEN));
        JsonBody body = new JsonBody(settings.get(Setting.MAX_MESSAGE_BYTES));
        Listener listener = keep(Listener.open(
                vertx,
                settings,
                List.of(
                        new StreamRoute(runs, StreamLimits.of(settings))::mount,
                        new RunRoutes(runs)::mount,
                        new DeviceRoute(populations, body)::mount,
                        new PopulationRoutes(populations, operator)::mount,
                        new HealthRoutes(sql)::mount,
                        metrics::mount,
                        new Pages()::mount)));
        return new Ready(listener.uri(), storage.description());
    }

    @Override
    public synchronized void close() {
        closed = true;
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Server.class).warn("A part did not stop cleanly", e);
            }
        }
    }

    private <T extends AutoCloseable> T keep(T part) {
        parts.push(part);
        return part;
    }

    private static Vertx loadVertx(Metrics metrics) {
        // Pages are read from the jar directly, so Vert.x needs no cache folder.
        VertxOptions options =
                new VertxOptions().setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false));
        Vertx vertx = metrics.vertxBuilder(options).build();
        Json.encode(Stats.of(new Distribution(), 0));
        return vertx;
    }

    private RunServices runServices(Sql sql, String node, Metrics metrics) {
        MemoryBudget memory =
                new MemoryBudget(Runtime.getRuntime().maxMemory() / 100 * settings.get(Setting.RUN_MEMORY_PERCENT));
        RunLimits limits = new RunLimits(
                settings.get(Setting.MAX_RUN_FRAMES),
                settings.get(Setting.MAX_RUN_DURATION),
                settings.get(Setting.RESUME_WINDOW));
        return new RunServices(
                new RunStore(sql, node),
                new ChunkStore(sql),
                memory,
                limits,
                new RunMetrics(metrics.registry(), memory),
                Clock.systemUTC());
    }

    private int workerCount() {
        int wanted = settings.get(Setting.WORKERS);
        return wanted > 0 ? wanted : Runtime.getRuntime().availableProcessors();
    }
}
