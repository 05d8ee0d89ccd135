package dev.frametail.server;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.database.EmbeddedPostgres;
import dev.frametail.database.Migrations;
import dev.frametail.database.Requirements;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The running PostgreSQL that the settings name: an external one, or the embedded one. */
public record Storage(
        DatabaseUrl url, String description, @Nullable EmbeddedPostgres embedded) implements AutoCloseable {
    /** Starts the database and migrates it to this build's schema. */
    static Storage open(Settings settings) {
        Storage storage = start(settings);
        try {
            if (storage.embedded() == null) {
                Requirements.checkForServing(storage.url());
            }
            Migrations.apply(storage.url());
            return storage;
        } catch (RuntimeException e) {
            storage.close();
            throw e;
        }
    }

    /** Uses the database of a running server if there is one, or else starts it. Creates and migrates nothing. */
    public static Storage openForReading(Settings settings) {
        if (settings.get(Setting.DATABASE_URL).isPresent()) {
            return start(settings);
        }
        Path dataDir = settings.get(Setting.DATA_DIR);
        return EmbeddedPostgres.runningIn(dataDir)
                .map(url -> new Storage(url, "the running PostgreSQL in " + dataDir, null))
                .orElseGet(() -> start(settings));
    }

    /** Starts the database without migrating it. */
    public static Storage start(Settings settings) {
        Optional<DatabaseUrl> external = settings.get(Setting.DATABASE_URL);
        if (external.isPresent()) {
            return new Storage(external.get(), external.get().toString(), null);
        }
        EmbeddedPostgres embedded = EmbeddedPostgres.start(settings.get(Setting.DATA_DIR));
        return new Storage(embedded.url(), embedded.description() + " in " + settings.get(Setting.DATA_DIR), embedded);
    }

    void closeWithin(Duration patience) {
        if (embedded != null) {
            embedded.closeWithin(patience);
        }
    }

    @Override
    public void close() {
        if (embedded != null) {
            embedded.close();
        }
    }
}
