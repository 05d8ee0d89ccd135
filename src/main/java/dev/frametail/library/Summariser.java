package dev.frametail.library;

import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.change.RunCauses;
import dev.frametail.database.Sql;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.job.MemoryReservation;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import dev.frametail.run.Refusal;
import dev.frametail.run.live.Runs;
import dev.frametail.run.store.Lease;
import dev.frametail.run.store.StoredRecording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes summaries from frames, and stores them. Its methods block. */
record Summariser(SummaryStore store, Runs runs) {
    private static final Logger LOG = LoggerFactory.getLogger(Summariser.class);
    private static final int RUNS_AT_A_TIME = 200;

    /** Goes on until none is due. */
    void catchUp(MemoryReservation memory) {
        for (List<UUID> due = store.due(RUNS_AT_A_TIME).await();
                !due.isEmpty();
                due = store.due(RUNS_AT_A_TIME).await()) {
            for (UUID run : due) {
                // An import, a view or another node may have been quicker.
                boolean isMade = false;
                try {
                    isMade = store.find(List.of(run), Cut.USUAL).await().isEmpty()
                            && of(run, Cut.USUAL, memory).isPresent();
                } catch (Sql.Failure | Refusal passing) {
                    throw passing;
                } catch (RuntimeException e) {
                    LOG.warn("A run cannot be summarised", e);
                }
                if (!isMade) {
                    store.passOver(run).await();
                }
            }
        }
    }

    /** Empty if the run is gone, still streams, or has too many frames for this node's memory. */
    Optional<StoredSummary> of(UUID id, Cut cut, MemoryReservation memory) {
        Lease lease = store.ended(id).await().orElse(null);
        StoredRecording stored =
                lease == null ? null : runs.recording(id).await().orElse(null);
        if (lease == null || stored == null) {
            return Optional.empty();
        }
        long bytes = stored.heapBytes(Channel.ALL, StoredRecording.ALL_ROWS)
                + workingBytes(Math.max(stored.rows(), stored.readings()));
        boolean diagnoses = memory.canCountOn(bytes);
        // Without their steps, spot samples would pass for frames.
        Set<Channel> channels = diagnoses ? Channel.ALL : Set.of(Channel.SAMPLE_STEP);
        long needed = diagnoses ? bytes : 2 * stored.heapBytes(channels, StoredRecording.ALL_ROWS);
        if (!memory.canCountOn(needed)) {
            return Optional.empty();
        }
        memory.borrow(needed);
        try {
            return Optional.of(save(lease, stored.load(channels, StoredRecording.ALL_ROWS), cut, diagnoses));
        } catch (Refusal refusal) {
            if (refusal.code() != Refusal.Code.FORBIDDEN) {
                throw refusal;
            }
            return Optional.empty();
        } finally {
            memory.borrow(0);
        }
    }

    /** For a run whose frames are at hand. */
    StoredSummary save(Lease lease, Recording recording, Cut cut, boolean diagnoses) {
        RunSummary run = RunSummary.of(
                new Study.Run(recording, cut.scene(), false, Map.of()), recording.conditions(), cut.method());
        RunCauses causes = diagnoses ? RunCauses.of(recording, run) : null;
        StoredSummary summary = StoredSummary.of(recording, run, causes);
        store.save(lease, cut, summary).await();
        return summary;
    }

    /** A diagnosis, and before it the distributions of the figures. */
    private static long workingBytes(long rows) {
        return 2 * Diagnosis.workingBytes(rows);
    }
}
