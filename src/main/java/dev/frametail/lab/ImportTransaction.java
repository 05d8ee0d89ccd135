package dev.frametail.lab;

import dev.frametail.intake.LogFile;
import dev.frametail.recording.Recording;
import dev.frametail.run.Provenance;
import dev.frametail.run.RunOptions;
import dev.frametail.run.Token;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The logs and runs that one request stores. Closing without a commit deletes them again. */
final class ImportTransaction implements AutoCloseable {
    private final LabServices services;
    private final @Nullable String project;
    private final List<UUID> logs = new ArrayList<>();
    private final List<UUID> runs = new ArrayList<>();

    /** {@code project} is null for a visitor. */
    ImportTransaction(LabServices services, @Nullable String project) {
        this.project = project;
        this.services = services;
    }

    UUID log(String name, LogSize size, Path file) throws IOException {
        return log(name, size, LogFile.at(file, name));
    }

    UUID log(String name, LogSize size, LogFile file) throws IOException {
        UUID id = UUID.randomUUID();
        logs.add(id);
        services.logs().add(id, project, name, size, file);
        return id;
    }

    Token run(UUID id, Recording recording, UUID log) {
        if (runs.size() == LabLimits.RUNS) {
            throw LabLimits.tooLarge("An upload has at most %,d runs.", LabLimits.RUNS);
        }
        LabLimits limits = services.limits();
        RunOptions options = new RunOptions(
                limits.fitted(recording.name()),
                limits.fitted(recording.conditions()),
                recording.frames().rules(),
                null,
                null,
                Provenance.of(project));
        runs.add(id);
        Token token = services.finishedRuns().store(id, options, recording);
        services.logs().link(id, log);
        return token;
    }

    void commit() {
        runs.clear();
        logs.clear();
    }

    @Override
    public void close() {
        runs.forEach(services.finishedRuns()::discard);
        logs.forEach(services.logs()::discard);
    }
}
