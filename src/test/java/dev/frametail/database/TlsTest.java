package dev.frametail.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.testing.InstalledPostgres;
import dev.frametail.testing.TestDatabase;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The migrations and the pool use different drivers, which must read a URL alike. */
class TlsTest {
    private static InstalledPostgres postgres;
    private static Vertx vertx;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        postgres = InstalledPostgres.start(folder);
        vertx = Vertx.vertx();
    }

    @AfterAll
    static void stop() throws IOException {
        vertx.close().await();
        postgres.close();
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, ''",
        "127.0.0.1, sslmode=allow",
        "127.0.0.1, sslmode=require",
        "127.0.0.1, sslmode=verify-ca&sslrootcert=OURS",
        "localhost, sslmode=verify-full&sslrootcert=OURS"
    })
    void bothDriversConnectEncrypted(String host, String parameters) throws Exception {
        DatabaseUrl url = url(host, parameters);

        Migrations.apply(url, "migrations/one");

        assertThat(poolIsEncrypted(url)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, sslmode=disable",
        "127.0.0.1, sslmode=verify-full&sslrootcert=OURS",
        "localhost, sslmode=require&sslrootcert=THEIRS",
        "localhost, sslrootcert=system"
    })
    void bothDriversRefuse(String host, String parameters) {
        DatabaseUrl url = url(host, parameters);

        assertThatThrownBy(() -> Migrations.apply(url, "migrations/one")).isInstanceOf(DatabaseException.class);
        assertThatThrownBy(() -> poolIsEncrypted(url)).isNotInstanceOf(TimeoutException.class);
    }

    @Test
    void byDefaultAServerWithoutTlsIsUsedInTheClear() throws Exception {
        DatabaseUrl url = DatabaseUrl.parse(TestDatabase.fresh().replace("?sslmode=disable", ""));

        assertThat(poolIsEncrypted(url)).isFalse();
    }

    private static DatabaseUrl url(String host, String parameters) {
        return DatabaseUrl.parse(postgres.url(
                host,
                parameters
                        .replace("OURS", postgres.certificate().toString())
                        .replace("THEIRS", postgres.strangersCertificate().toString())));
    }

    private static boolean poolIsEncrypted(DatabaseUrl url) throws TimeoutException {
        return Pools.open(vertx, url, "test")
                .query("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
                .execute()
                .await(10, TimeUnit.SECONDS)
                .iterator()
                .next()
                .getBoolean(0);
    }
}
