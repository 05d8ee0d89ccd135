package dev.frametail.server;

import dev.frametail.cluster.ClusterPeers;
import dev.frametail.cluster.Membership;
import dev.frametail.database.Pools;
import dev.frametail.database.Sql;
import dev.frametail.project.Keys;
import dev.frametail.run.live.Peers;
import dev.frametail.run.live.Runs;
import dev.frametail.server.access.SignInLinks;
import dev.frametail.server.guard.Guards;
import dev.frametail.server.http.Json;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.SettingException;
import dev.frametail.server.settings.Settings;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Stats;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.impl.TransactionPropagationLocal;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One node. The database starts first and stops last, so data that was received is committed on shutdown. */
public final class Server implements AutoCloseable {
    /** A stop waits this long for the database in all, so that a stalled one cannot add up its timeouts. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);

    /** What each part still gets once that time is over. */
    private static final Duration LAST_WAIT = Duration.ofMillis(500);

    private final Settings settings;
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final SignInLinks signInLinks = new SignInLinks(Clock.systemUTC());
    private boolean closed;
    private long closedAtNanos;

    /** A started server's address and database. {@code ownMetrics} is set if metrics have a separate port. */
    public record Ready(URI uri, String database, @Nullable URI ownMetrics) {}

    public Server(Settings settings) {
        this.settings = settings;
    }

    public SignInLinks signInLinks() {
        return signInLinks;
    }

    /** Blocks until the server is ready. Close it afterwards, also if this throws. */
    public synchronized Ready start() throws InterruptedException {
        if (closed) {
            throw new InterruptedException("stopped before it started");
        }
        Optional<Membership> membership = membership(settings);
        Metrics metrics = closeLater(new Metrics());
        // Loading Vert.x and Jackson takes about as long as starting the database, so they run in parallel.
        CompletableFuture<Vertx> loading = CompletableFuture.supplyAsync(() -> loadVertx(metrics));
        closeLater(() -> awaitClosed(loading.get().close()));
        Storage storage = Storage.open(settings);
        closeLater(() -> storage.closeWithin(timeLeft()));
        Vertx vertx = loading.join();

        String node = "frametail-" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
        Pool pool = Pools.open(vertx, storage.url(), node);
        closeLater(() -> awaitClosed(pool.close()));
        Pools.awaitFirstConnection(pool);

        Sql sql = new Sql(pool);
        Optional<ClusterPeers> cluster =
                membership.map(any -> closeLater(new ClusterPeers(vertx, sql, node, metrics.registry())));
        Peers peers = cluster.isPresent() ? cluster.get() : Peers.NONE;
        Features features = Features.start(vertx, sql, node, peers, settings, metrics, parts::push);
        if (cluster.isPresent()) {
            join(cluster.get(), membership.orElseThrow(), features.runs());
        }
        Keys keys = features.admission().callers().keys();
        keys.refresh().await();
        Guards guards = GuardSetup.start(vertx, sql, keys, settings, metrics.registry(), parts::push);
        Optional<Integer> metricsPort = settings.get(Setting.METRICS_PORT);
        URI ownMetrics = metricsPort.isEmpty()
                ? null
                : closeLater(HttpListener.openForMetrics(
                                vertx, settings, metricsPort.get(), guards, features.metrics()))
                        .uri()
                        .resolve("/metrics");
        HttpListener listener =
                closeLater(HttpListener.open(vertx, settings, guards, features.routes(vertx, settings, signInLinks)));
        return new Ready(listener.uri(), storage.description(), ownMetrics);
    }

    @Override
    public synchronized void close() {
        closed = true;
        closedAtNanos = System.nanoTime();
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Server.class).warn("A part did not stop cleanly", e);
            }
        }
    }

    private Duration timeLeft() {
        return Collections.max(List.of(LAST_WAIT, STOP_WAIT.minusNanos(System.nanoTime() - closedAtNanos)));
    }

    /** Vert.x and the pool wait for connections that are busy or still opening, which may be for ever. */
    private void awaitClosed(Future<Void> closing) {
        try {
            closing.await(timeLeft().toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            LoggerFactory.getLogger(Server.class).debug("Stopping with connections still open", e);
        }
    }

    private <T extends AutoCloseable> T closeLater(T part) {
        parts.push(part);
        return part;
    }

    private static Optional<Membership> membership(Settings settings) {
        List<String> members = settings.get(Setting.CLUSTER_MEMBERS);
        if (members.isEmpty()) {
            return Optional.empty();
        }
        if (settings.get(Setting.DATABASE_URL).isEmpty()) {
            throw new SettingException("cluster-members needs database-url: the nodes share one PostgreSQL");
        }
        return Optional.of(
                new Membership(settings.get(Setting.CLUSTER_HOST), settings.get(Setting.CLUSTER_PORT), members));
    }

    private static void join(ClusterPeers cluster, Membership membership, Runs runs) throws InterruptedException {
        try {
            cluster.join(membership, runs);
        } catch (ExecutionException e) {
            throw new StartException(
                    "Cannot join the cluster from " + membership.address() + " ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                            + "); check --cluster-host and --cluster-port",
                    e);
        }
    }

    private static Vertx loadVertx(Metrics metrics) {
        // Pages are read from the jar directly, so Vert.x needs no cache folder.
        VertxOptions options = new VertxOptions()
                // Enough that the database's connections share none with the web verticles. A loop starts on first use.
                .setEventLoopPoolSize(VertxOptions.DEFAULT_EVENT_LOOP_POOL_SIZE + 16)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false));
        // Vertx.builder() would load every provider on the class path, including Hazelcast's cluster manager.
        Vertx vertx = metrics.vertxBootstrap(options)
                .serviceProviders(List.of(new TransactionPropagationLocal()))
                .init()
                .vertx();
        // The result is unused: this loads Jackson now, so that the first reply is not slow.
        Json.encode(Stats.of(new Distribution(), 0));
        return vertx;
    }
}
