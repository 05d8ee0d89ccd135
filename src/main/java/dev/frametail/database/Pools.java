package dev.frametail.database;

import io.vertx.core.Vertx;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Opens the connection pool, set up so that an outage gives quick failures and ends without a restart. */
public final class Pools {
    static final int CONNECTIONS = 8;
    static final int MAX_WAITING = 1024;
    private static final int TIMEOUT_MS = 5_000;
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private Pools() {}

    /** Connections open on demand and stay while in use: {@code applicationName} in pg_stat_activity shows that a node lives. */
    public static Pool open(Vertx vertx, DatabaseUrl url, String applicationName) {
        return open(vertx, url, applicationName, LONGEST_SILENCE);
    }

    /**
     * A connection that has heard nothing for {@code longestSilence} is given up, or a dead network would keep its place
     * in the pool. A sound one is never that silent: it idles for at most a third of the time before the pool closes
     * it, and PostgreSQL cancels a statement after half.
     */
    static Pool open(Vertx vertx, DatabaseUrl url, String applicationName, Duration longestSilence) {
        int silenceMs = Math.toIntExact(longestSilence.toMillis());
        return PgBuilder.pool()
                .using(vertx)
                .connectingTo(connectOptions(url, applicationName)
                        .addProperty("statement_timeout", Integer.toString(silenceMs / 2)))
                .with(new NetClientOptions()
                        .setConnectTimeout(TIMEOUT_MS)
                        .setTcpKeepAlive(true)
                        .setReadIdleTimeout(silenceMs)
                        .setIdleTimeoutUnit(TimeUnit.MILLISECONDS))
                .with(new PoolOptions()
                        .setName("database")
                        .setMaxSize(CONNECTIONS)
                        .setMaxWaitQueueSize(MAX_WAITING)
                        .setConnectionTimeout(TIMEOUT_MS)
                        .setConnectionTimeoutUnit(TimeUnit.MILLISECONDS)
                        .setIdleTimeout(silenceMs / 3)
                        .setIdleTimeoutUnit(TimeUnit.MILLISECONDS)
                        .setPoolCleanerPeriod(silenceMs / 30)
                        .setMaxLifetime(0))
                .build();
    }

    private static PgConnectOptions connectOptions(DatabaseUrl url, String applicationName) {
        PgConnectOptions options = new PgConnectOptions()
                .setHost(url.host())
                .setPort(url.port())
                .setDatabase(url.database())
                .setUser(url.user())
                .setPassword(url.password())
                .setSslMode(url.sslMode())
                .setCachePreparedStatements(true)
                .addProperty("application_name", applicationName)
                // "Durable" is a promise to the client, whatever the server's own default is.
                .addProperty("synchronous_commit", "on")
                .addProperty("idle_session_timeout", "0")
                // A node that vanished must not keep its locks, or look alive, for the system's two hours.
                .addProperty("idle_in_transaction_session_timeout", "30s")
                .addProperty("tcp_keepalives_idle", "15")
                .addProperty("tcp_keepalives_interval", "5")
                .addProperty("tcp_keepalives_count", "3");
        if (url.sslMode() != SslMode.DISABLE) {
            options.setSslOptions(sslOptions(url));
        }
        return options;
    }

    private static ClientSSLOptions sslOptions(DatabaseUrl url) {
        ClientSSLOptions options = new ClientSSLOptions()
                .setTrustAll(!url.verifiesCertificate())
                .setHostnameVerificationAlgorithm(url.sslMode() == SslMode.VERIFY_FULL ? "HTTPS" : "");
        Path rootCert = url.sslRootCert();
        if (rootCert != null) {
            options.setTrustOptions(
                    new PemTrustOptions().addCertPath(rootCert.toAbsolutePath().toString()));
        }
        return options;
    }
}
