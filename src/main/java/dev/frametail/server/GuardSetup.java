package dev.frametail.server;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.frametail.database.Sql;
import dev.frametail.project.Audit;
import dev.frametail.project.Inventory;
import dev.frametail.project.Keys;
import dev.frametail.run.store.Retention;
import dev.frametail.server.guard.Connections;
import dev.frametail.server.guard.DailyQuota;
import dev.frametail.server.guard.Guards;
import dev.frametail.server.guard.Hosts;
import dev.frametail.server.guard.RateLimiter;
import dev.frametail.server.guard.StorageCap;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.Settings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Vertx;
import java.lang.management.ManagementFactory;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Builds a node's {@link Guards} from its settings, and starts the tasks that check storage and keys, and expire old runs. */
final class GuardSetup {
    private static final long HEAP_BYTES_PER_CONNECTION = 32 * 1024;
    private static final int HEAP_TO_TRANSIT_RATIO = 10;
    private static final int RESERVED_FILE_DESCRIPTORS = 256;

    private GuardSetup() {}

    static Guards start(
            Vertx vertx,
            Sql sql,
            Keys keys,
            Settings settings,
            MeterRegistry meters,
            Consumer<AutoCloseable> closeLater) {
        StorageCap storage = new StorageCap(
                new Inventory(sql),
                (long) settings.get(Setting.MAX_STORAGE_MB) << 20,
                (long) settings.get(Setting.MAX_VISITOR_MB) << 20,
                settings.get(Setting.DATABASE_URL).isPresent()
                        ? Optional.empty()
                        : Optional.of(settings.get(Setting.DATA_DIR)),
                (long) settings.get(Setting.MIN_FREE_MB) << 20);
        closeLater.accept(PeriodicTask.start(vertx, Duration.ofSeconds(1), () -> storage.check(vertx)));
        Gauge.builder("frametail.storage.full", () -> storage.isFull() ? 1 : 0)
                .description("1 while new data is refused for want of storage")
                .register(meters);
        Retention retention = new Retention(sql, settings.get(Setting.RETENTION_DAYS));
        closeLater.accept(PeriodicTask.start(
                vertx,
                Duration.ofMinutes(1),
                () -> retention.expireRuns().onSuccess(runs -> {
                    if (runs > 0) {
                        Audit.log("Retention deleted " + runs + " runs");
                    }
                })));
        closeLater.accept(PeriodicTask.start(vertx, Duration.ofSeconds(1), keys::refresh));
        return new Guards(
                hosts(vertx, settings),
                settings.get(Setting.ALLOW_ORIGIN),
                keys,
                settings.get(Setting.TRUSTED_PROXIES),
                new RateLimiter(
                        settings.get(Setting.RATE_PER_MINUTE),
                        settings.get(Setting.MAX_STREAMS_PER_ADDRESS),
                        System::nanoTime),
                new DailyQuota(settings.get(Setting.DEVICES_PER_DAY), Clock.systemUTC()),
                new Connections(maxConnections(settings), Runtime.getRuntime().maxMemory() / HEAP_TO_TRANSIT_RATIO),
                storage);
    }

    private static Hosts hosts(Vertx vertx, Settings settings) {
        Hosts hosts = settings.get(Setting.ALLOW_HOST)
                .andThisMachine()
                .and(List.of(settings.get(Setting.HOST), settings.get(Setting.METRICS_HOST)));
        return settings.get(Setting.TLS_CERT).isEmpty()
                ? hosts
                : hosts.and(Tls.load(vertx, settings).names());
    }

    private static int maxConnections(Settings settings) {
        long files = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? Math.max(1, unix.getMaxFileDescriptorCount() - RESERVED_FILE_DESCRIPTORS)
                : Integer.MAX_VALUE;
        int wanted = settings.get(Setting.MAX_CONNECTIONS);
        return wanted > 0
                ? wanted
                : (int) Math.min(files, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_CONNECTION);
    }
}
