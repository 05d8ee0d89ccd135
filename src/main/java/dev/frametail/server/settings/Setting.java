package dev.frametail.server.settings;

import dev.frametail.cluster.Membership;
import dev.frametail.database.DatabaseUrl;
import dev.frametail.device.Scale;
import dev.frametail.project.Visitors;
import dev.frametail.run.MetricTags;
import dev.frametail.run.Token;
import dev.frametail.server.guard.Hosts;
import dev.frametail.server.guard.Origins;
import dev.frametail.server.guard.Proxies;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** A setting's name and type. Its default and its description are in conf/frametail.properties. */
public final class Setting<T> {
    private static final List<Setting<?>> ALL = new ArrayList<>();

    public static final Setting<String> HOST = define("host", Values::text);
    public static final Setting<Integer> PORT = define("port", Values.whole(0, 65_535));
    public static final Setting<Path> DATA_DIR = define("data-dir", Values::path);
    public static final Setting<Optional<Path>> TEMP_DIR = define("temp-dir", Values.optional(Values::folder));
    public static final Setting<Optional<DatabaseUrl>> DATABASE_URL =
            define("database-url", Values.optional(DatabaseUrl::parse));
    public static final Setting<List<String>> CLUSTER_MEMBERS = define("cluster-members", Membership::parseMembers);
    public static final Setting<InetAddress> CLUSTER_HOST = define("cluster-host", Membership::parseHost);
    public static final Setting<Integer> CLUSTER_PORT = define("cluster-port", Values.whole(1, 65_535));
    public static final Setting<Optional<Token>> OPERATOR_TOKEN =
            define("operator-token", Values.optional(Values::token));
    public static final Setting<Optional<Token>> READ_TOKEN = define("read-token", Values.optional(Values::token));
    public static final Setting<Visitors> VISITORS =
            define("visitors", Values.oneOf("all", "tests", "none").andThen(Visitors::named));
    public static final Setting<Optional<String>> OIDC_ISSUER = define("oidc-issuer", Values.optional(Values::issuer));
    public static final Setting<String> OIDC_CLIENT_ID = define("oidc-client-id", Values::text);
    public static final Setting<Optional<Token>> OIDC_CLIENT_SECRET =
            define("oidc-client-secret", Values.optional(Token::new));
    public static final Setting<Duration> SESSION_LIFETIME =
            define("session-hours", Values.whole(1, 8760).andThen(Duration::ofHours));
    public static final Setting<Scale> SCALE = define("scale", Values::scale);
    public static final Setting<Integer> WORKERS = define("workers", Values.whole(0, 256));
    public static final Setting<String> LOG_LEVEL = define("log-level", Values.oneOf("error", "warn", "info", "debug"));
    public static final Setting<Duration> RESUME_WINDOW =
            define("resume-seconds", Values.whole(0, 86_400).andThen(Duration::ofSeconds));
    public static final Setting<Duration> COMMIT_DELAY =
            define("commit-delay-seconds", Values.whole(0, 60).andThen(Duration::ofSeconds));
    public static final Setting<Integer> BUSY_STREAMS = define("busy-streams", Values.whole(1, 100_000_000));
    public static final Setting<Integer> IDLE_SECONDS = define("idle-seconds", Values.whole(1, 86_400));
    public static final Setting<Integer> MAX_MESSAGE_BYTES = define("max-message-bytes", Values.whole(1024, 1 << 28));
    public static final Setting<Integer> MAX_UPLOAD_BYTES =
            define("max-upload-bytes", Values.whole(1024, Integer.MAX_VALUE));
    public static final Setting<Integer> MAX_RUN_FRAMES = define("max-run-frames", Values.whole(1, 1_000_000_000));
    public static final Setting<Duration> MAX_RUN_DURATION =
            define("max-run-hours", Values.whole(1, 8760).andThen(Duration::ofHours));
    public static final Setting<Integer> MAX_LABEL_CHARS = define("max-label-chars", Values.whole(0, 100_000));
    public static final Setting<Integer> MAX_TAGS = define("max-tags", Values.whole(0, 1000));
    public static final Setting<Integer> MAX_TAG_CHARS = define("max-tag-chars", Values.whole(1, 100_000));
    public static final Setting<Integer> RUN_MEMORY_PERCENT = define("run-memory-percent", Values.whole(1, 90));

    public static final Setting<Hosts> ALLOW_HOST = define("allow-host", Hosts::parse);
    public static final Setting<Origins> ALLOW_ORIGIN = define("allow-origin", Origins::parse);
    public static final Setting<Proxies> TRUSTED_PROXIES = define("trusted-proxies", Proxies::parse);
    public static final Setting<Optional<Path>> TLS_CERT = define("tls-cert", Values.optional(Values::path));
    public static final Setting<Optional<Path>> TLS_KEY = define("tls-key", Values.optional(Values::path));
    public static final Setting<Optional<Integer>> METRICS_PORT =
            define("metrics-port", Values.optional(Values.whole(0, 65_535)));
    public static final Setting<String> METRICS_HOST = define("metrics-host", Values::text);
    public static final Setting<MetricTags> METRIC_TAGS = define("metric-tags", MetricTags::parse);
    public static final Setting<Integer> MAX_METRIC_VALUES = define("max-metric-values", Values.whole(1, 200));
    public static final Setting<Integer> RATE_PER_MINUTE = define("rate-per-minute", Values.whole(1, 100_000_000));
    public static final Setting<Integer> MAX_STREAMS_PER_ADDRESS =
            define("max-streams-per-address", Values.whole(1, 100_000_000));
    public static final Setting<Integer> DEVICES_PER_DAY = define("devices-per-day", Values.whole(1, 100_000_000));
    public static final Setting<Integer> MAX_CONNECTIONS = define("max-connections", Values.whole(0, 100_000_000));
    public static final Setting<Integer> RETENTION_DAYS = define("retention-days", Values.whole(0, 100_000));
    public static final Setting<Integer> MAX_STORAGE_MB = define("max-storage-mb", Values.whole(0, 1_000_000_000));
    public static final Setting<Integer> MAX_VISITOR_MB = define("max-visitor-mb", Values.whole(0, 1_000_000_000));
    public static final Setting<Integer> MIN_FREE_MB = define("min-free-mb", Values.whole(0, 1_000_000_000));

    private final String name;
    private final Function<String, T> parser;

    private Setting(String name, Function<String, T> parser) {
        this.name = name;
        this.parser = parser;
    }

    public static List<Setting<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    private static <T> Setting<T> define(String name, Function<String, T> parser) {
        Setting<T> setting = new Setting<>(name, parser);
        ALL.add(setting);
        return setting;
    }

    public String name() {
        return name;
    }

    public String flag() {
        return "--" + name;
    }

    public String variable() {
        return Settings.VARIABLE_PREFIX + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** @throws IllegalArgumentException with what is wrong with the text */
    T parse(String text) {
        return parser.apply(text.strip());
    }
}
