package dev.frametail.cli;

import dev.frametail.database.backup.BackupFile;
import dev.frametail.database.backup.Restore;
import dev.frametail.report.Wording;
import dev.frametail.server.Storage;
import dev.frametail.server.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "restore",
        description = "Fills a new data directory or an empty database from a backup.",
        footer = "%nThe database is found as for 'serve', FRAMETAIL_<NAME> included.",
        modelTransformer = SettingFlags.OfDatabase.class,
        sortOptions = false)
final class RestoreCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE", description = "A file that 'frametail backup' wrote.")
    private Path file;

    @Override
    public Integer call() {
        Settings settings = SettingFlags.resolve(command);
        // The file is verified first, so a bad one does not even create a data directory.
        try (BackupFile backup = BackupFile.open(file);
                Storage storage = Storage.start(settings)) {
            // Without the hook, an embedded PostgreSQL would keep running after Ctrl-C.
            Runtime.getRuntime().addShutdownHook(new Thread(storage::close, "frametail-shutdown"));
            Restore.Outcome outcome = Restore.into(storage.url(), backup);
            PrintWriter out = command.commandLine().getOut();
            out.printf(
                    "Restored %d rows, as of %s, into %s.%n",
                    outcome.rows(), Wording.printable(backup.manifest().takenAt()), storage.description());
            if (!outcome.skipped().isEmpty()) {
                out.println("Left out, as not Frametail's: " + Wording.printable(String.join(", ", outcome.skipped())));
            }
            return ExitStatus.DONE;
        } catch (IOException e) {
            throw new ParameterException(
                    command.commandLine(), "cannot read " + file + ": " + FileErrors.describe(e), e);
        }
    }
}
