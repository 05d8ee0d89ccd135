package dev.frametail.database.backup;

import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.TestDatabase.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.database.Jdbc;
import dev.frametail.database.QuietFlywayLog;
import dev.frametail.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Clock;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a schema that is not the product's, one migration behind its build. */
class BackupTest {
    private static final String MIGRATIONS = "db/backup";
    private static final String HENS = "SELECT hen::text FROM hen ORDER BY id";

    @TempDir
    private Path folder;

    private final String source = TestDatabase.fresh();

    @BeforeEach
    void fillTheSource() {
        Flyway.configure()
                .dataSource(Jdbc.source(DatabaseUrl.parse(source)))
                .loggers(QuietFlywayLog.class.getName())
                .locations(MIGRATIONS)
                .target("1")
                .load()
                .migrate();
        sql(source, """
                INSERT INTO hen ("order", weight, mark)
                VALUES (E'a\\tb\\n\\\\.\\n🐔', 0.1::float8 + 0.2, '\\x00ff'), (NULL, 'Infinity', ''), ('gone', 1, NULL);
                DELETE FROM hen WHERE id = 3;
                INSERT INTO egg (hen_id) VALUES (1);
                UPDATE hen SET egg_id = 1""");
    }

    @Test
    void anOrdinaryUserRestoresAnySchemaAndLaterMigrationsRunOverItsRows() throws IOException {
        String asOwner = TestDatabase.fresh();
        String user = DatabaseUrl.parse(asOwner).database() + "_user";
        sql(asOwner, "CREATE USER %1$s PASSWORD 'x'; GRANT ALL ON SCHEMA public TO %1$s".formatted(user));
        String target = asOwner + "&user=" + user + "&password=x";

        assertThat(restore(backup("file"), target).rows()).isEqualTo(5);

        assertThat(sql(target, HENS)).isEqualTo(sql(source, HENS));
        assertThat(sql(target, "SELECT eggs FROM tally ORDER BY 1")).containsExactly("0", "12");
        assertThat(sql(target, "INSERT INTO hen (grams) VALUES (1) RETURNING id"))
                .containsExactly("4");
        assertThat(sql(target, "INSERT INTO egg (hen_id) VALUES (4) RETURNING id"))
                .containsExactly("2");
        assertThat(sql(target, "SELECT eggs FROM tally")).hasSize(3);
        assertThatThrownBy(() -> sql(target, "DELETE FROM egg")).hasMessageContaining("foreign key");
    }

    @Test
    void aRestoreThatFailsAtItsLastStepLeavesNothingAndCanBeTriedAgain() throws IOException {
        Path good = backup("good");
        sql(source, "UPDATE hen SET weight = -1");
        String target = TestDatabase.fresh();

        assertThatThrownBy(() -> restore(backup("bad"), target)).hasMessageContaining("check constraint");

        assertThat(sql(target, "SELECT to_regclass('hen')")).containsOnlyNulls();
        assertThat(restore(good, target).rows()).isEqualTo(5);
        assertThatThrownBy(() -> restore(good, target)).hasMessageContaining("has used this database before");
    }

    @Test
    void anotherProgramsTablesAreNeitherRestoredNorTouched() throws IOException {
        String target = TestDatabase.fresh();
        sql(source, "CREATE TABLE fox (id serial); INSERT INTO fox VALUES (DEFAULT), (DEFAULT)");
        sql(target, "CREATE TABLE fox (id serial); INSERT INTO fox VALUES (7)");

        assertThat(restore(backup("file"), target).skipped()).containsExactly("fox");

        assertThat(sql(target, "SELECT id + nextval('fox_id_seq') FROM fox")).containsExactly("8");
    }

    @Test
    void whatIsCommittedDuringABackupIsInNoneOfItsTables() throws Exception {
        FutureTask<Path> backup = new FutureTask<>(() -> backup("file"));
        try (Connection writer = Jdbc.source(DatabaseUrl.parse(source)).getConnection();
                Statement statement = writer.createStatement()) {
            statement.execute("BEGIN; LOCK tally; INSERT INTO egg (hen_id) VALUES (2)");
            new Thread(backup).start();
            await().until(() ->
                    !sql(source, "SELECT pid FROM pg_locks WHERE NOT granted").isEmpty());
            assertThat(folder.resolve("file")).doesNotExist();
            statement.execute("COMMIT");
        }

        assertThat(restore(backup.get(), TestDatabase.fresh()).rows()).isEqualTo(5);
    }

    @Test
    void noCutAndNoChangedBitGetsOtherContentThrough() throws IOException {
        Path file = backup("file");
        byte[] whole = Files.readAllBytes(file);
        Manifest manifest = manifestOf(file);
        for (int at = 0; at < whole.length; at++) {
            Files.write(file, Arrays.copyOf(whole, at));
            assertThatThrownBy(() -> manifestOf(file)).isInstanceOf(BackupException.class);

            byte[] changed = whole.clone();
            changed[at] ^= (byte) (1 << (at % 8));
            Files.write(file, changed);
            try {
                // Some bits, such as an entry's date, mean nothing to a restore.
                assertThat(manifestOf(file)).isEqualTo(manifest);
            } catch (BackupException refusal) {
                assertThat(refusal.getMessage()).containsPattern("damaged|not a Frametail backup");
            }
        }
    }

    @Test
    void anEditedOrNewerBackupIsRefused() throws IOException {
        assertRefusedAfter("tables/tally.tsv", "0", "9", "the table tally fails its checksum");
        assertRefusedAfter("manifest.json", "\"schema\" : 1", "\"schema\" : 3", "newer Frametail (schema 3)");
        assertRefusedAfter("manifest.json", "\"format\" : 1", "\"format\" : 2", "newer Frametail (format 2)");
        assertRefusedAfter("manifest.json", "\"tables\"", "\"chairs\"", "its manifest cannot be read");
        assertRefusedAfter("manifest.json", "\"weight\"", "\"mass\"", "lacks the table hen");
    }

    private void assertRefusedAfter(String entry, String text, String replacement, String cause) throws IOException {
        Path file = backup("edited.zip");
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Path edited = zip.getPath(entry);
            Files.writeString(edited, Files.readString(edited).replace(text, replacement));
        }
        assertThatThrownBy(() -> restore(file, TestDatabase.fresh()))
                .isInstanceOf(BackupException.class)
                .hasMessageContaining(cause);
        Files.delete(file);
    }

    private Path backup(String name) throws IOException {
        Backup.write(DatabaseUrl.parse(source), folder.resolve(name), Clock.systemUTC());
        return folder.resolve(name);
    }

    private static Manifest manifestOf(Path file) throws IOException {
        try (BackupFile backup = BackupFile.open(file, MIGRATIONS)) {
            return backup.manifest();
        }
    }

    private static Restore.Outcome restore(Path file, String target) throws IOException {
        try (BackupFile backup = BackupFile.open(file, MIGRATIONS)) {
            return Restore.into(DatabaseUrl.parse(target), backup);
        }
    }
}
