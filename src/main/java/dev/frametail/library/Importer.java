package dev.frametail.library;

import dev.frametail.database.Sql;
import dev.frametail.intake.FolderLabels;
import dev.frametail.intake.LogFile;
import dev.frametail.intake.LogTree;
import dev.frametail.intake.Skipped;
import dev.frametail.job.MemoryReservation;
import dev.frametail.job.TempFiles;
import dev.frametail.lab.Kind;
import dev.frametail.lab.LabLimits;
import dev.frametail.lab.UploadedFiles;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import dev.frametail.run.Provenance;
import dev.frametail.run.Refusal;
import dev.frametail.run.RunOptions;
import dev.frametail.run.store.FinishedRuns;
import dev.frametail.run.store.Lease;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Adds logs to a library, each as a finished run with its channels and its summary. A file that cannot be read stops no
 * other. Its methods block.
 *
 * @param since when this node started: a run that was still being written before then has been abandoned
 */
record Importer(
        Sql sql, Catalogue catalogue, FinishedRuns finished, Summariser summariser, LabLimits limits, Instant since) {
    private static final Duration LONGEST_WRITE = Duration.ofMinutes(10);
    private static final int MOST_ALIKE = 20;

    private record Alike(UUID id, Fingerprint fingerprint, boolean isAbandoned) {}

    Addition.Outcome add(Addition upload, Path file, TempFiles.Folder folder, MemoryReservation memory)
            throws IOException {
        UploadedFiles files = new UploadedFiles(Kind.STUDY, limits, memory);
        Addition.Outcome outcome = new Addition.Outcome(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        LogFile whole = LogFile.at(file, upload.path());
        String place = whole.isZip() && upload.path().contains("/") ? upload.path() + "/" : "";
        LogTree tree = LogTree.of(files.filesOf(whole, folder));
        outcome.skipped().addAll(tree.skipped());
        List<LogFile> logs = tree.report() == null
                ? tree.logs()
                : List.copyOf(tree.report().logs().values());
        FolderLabels layout =
                layoutOf(upload, logs.stream().map(log -> place + log.path()).toList());
        for (LogFile log : logs) {
            String path = place + log.path();
            try {
                List<Recording> runs = files.read(log.named(path), upload.options());
                Map<String, String> labels = new LinkedHashMap<>(layout.of(path));
                labels.putAll(upload.labels());
                for (Recording run : runs) {
                    add(run, path, labels, upload, outcome);
                }
            } catch (BadInputException e) {
                outcome.skipped().add(new Skipped(path, String.valueOf(e.getMessage())));
            } catch (Refusal refusal) {
                if (refusal.code() != Refusal.Code.TOO_LARGE) {
                    throw refusal;
                }
                outcome.skipped().add(Skipped.because(path, refusal.reason()));
            }
        }
        return outcome;
    }

    private FolderLabels layoutOf(Addition upload, List<String> paths) {
        if (upload.layout() != null) {
            return FolderLabels.named(upload.layout(), paths);
        }
        FolderLabels.Guess guess =
                catalogue.guessLayout(upload.project(), paths).await();
        if (!guess.isCertain()) {
            throw new BadInputException(
                    BadInputException.Kind.INVALID,
                    upload.path() + ": the folders' names do not tell what they stand for. Give the layout, such as "
                            + guess.labels(),
                    List.of("layout"));
        }
        return guess.labels();
    }

    private void add(Recording run, String path, Map<String, String> given, Addition upload, Addition.Outcome outcome) {
        if (run.samplesNanos().length == 0) {
            throw BadInputException.invalid(path + ": has sensors and no frames; open it in the lab");
        }
        String label = limits.fitted(run.name());
        Fingerprint fingerprint = Fingerprint.of(run, run.samplesNanos().length);
        List<UUID> shorter = new ArrayList<>();
        for (Alike other : alike(upload.project(), fingerprint, label)) {
            if (other.isAbandoned()) {
                finished.discard(other.id());
            } else if (other.fingerprint().equals(fingerprint)) {
                outcome.alreadyThere().add(new Addition.Run(other.id(), label, null));
                return;
            } else if (other.fingerprint().isStartOf(run)) {
                shorter.add(other.id());
            }
        }
        UUID id = UUID.randomUUID();
        RunOptions options = new RunOptions(
                label, labelsOf(run, given), run.frames().rules(), null, null, Provenance.of(upload.project()));
        Instant capturedAt = CaptureTimes.of(run, path, upload.zone())
                .or(() -> Optional.ofNullable(upload.modifiedAt()))
                // A wrong clock would make the run its cell's latest for years.
                .filter(time -> time.isAfter(Cursor.EARLIEST)
                        && time.isBefore(Instant.now().plus(Duration.ofDays(1))))
                .orElse(null);
        try {
            if (finished.storeIfNew(id, options, run, capturedAt, fingerprint.toString())
                    .isEmpty()) {
                // Another upload has just brought the same frames.
                add(run, path, given, upload, outcome);
                return;
            }
        } catch (RuntimeException e) {
            finished.discard(id);
            throw e;
        }
        // These were read while the log was still being written.
        shorter.forEach(finished::discard);
        outcome.added()
                .add(new Addition.Run(
                        id,
                        label,
                        summariser.save(new Lease(id, 0), run, Cut.USUAL, true).finding()));
    }

    /** The run with these frames, and those of this name that start with the same ones. */
    private List<Alike> alike(String project, Fingerprint fingerprint, String label) {
        return sql.list(
                        row -> new Alike(row.getUUID(0), Fingerprint.parse(row.getString(1)), row.getBoolean(2)),
                        """
                        SELECT id, fingerprint, summary_version IS NULL AND started_at < greatest($5, now() - make_interval(secs => $6))
                        FROM run WHERE project = $1 AND fingerprint > $2 || ':' AND fingerprint < $2 || ';' AND (fingerprint = $3 OR label = $4)
                        ORDER BY fingerprint = $3 DESC LIMIT $7
                        """,
                        project,
                        fingerprint.start(),
                        fingerprint.toString(),
                        label,
                        since.atOffset(ZoneOffset.UTC),
                        (double) LONGEST_WRITE.toSeconds(),
                        MOST_ALIKE)
                .await();
    }

    /** The user's come first, so that the limit on their number drops none of those. */
    private Map<String, String> labelsOf(Recording run, Map<String, String> given) {
        Map<String, String> labels = new LinkedHashMap<>(given);
        String program = run.conditions().get(Condition.APPLICATION.key());
        if (program != null) {
            labels.putIfAbsent(FolderLabels.GAME, FolderLabels.gameOf(program));
        }
        run.conditions().forEach(labels::putIfAbsent);
        labels.remove(Condition.CAPTURED);
        return limits.fitted(labels);
    }
}
