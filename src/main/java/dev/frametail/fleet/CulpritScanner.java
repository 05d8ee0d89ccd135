package dev.frametail.fleet;

import dev.frametail.analysis.CulpritRanking;
import dev.frametail.database.Sql;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.fleet.RunFinder.Entry;
import dev.frametail.job.MemoryReservation;
import dev.frametail.library.Cursor;
import dev.frametail.recording.Channel;
import dev.frametail.run.Refusal;
import dev.frametail.run.store.RunStore;
import dev.frametail.run.store.StoredRecording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Diagnoses the newest runs of the newest releases, and blocks. A diagnosis needs a whole run, so it takes no more. */
record CulpritScanner(RunFinder finder, Sql sql, RunStore store, long mostRunBytes) {
    static final int MOST_RELEASES = 5;
    static final int MOST_RUNS_OF_A_RELEASE = 200;

    private static final int NAME_BYTES = 800;

    Fleet.Culprits rank(
            Selection selection, @Nullable String tag, MemoryReservation memory, BooleanSupplier abandoned) {
        List<RunFinder.Value> values = tag == null
                ? List.of(new RunFinder.Value(Optional.empty(), 1))
                : finder.valuesInOrder(selection, tag, MOST_RELEASES).await();
        CulpritRanking.Builder ranking = new CulpritRanking.Builder();
        List<Fleet.LargeRun> tooLarge = new ArrayList<>();
        for (RunFinder.Value value : values) {
            value.text().ifPresent(ranking::begin);
            Selection release =
                    tag == null ? selection : selection.with(tag, value.text().orElseThrow());
            for (Entry run : newestWithEvidence(release)) {
                if (abandoned.getAsBoolean()) {
                    throw new CancellationException("nobody waits for the answer");
                }
                int names = ranking.names();
                if (!add(run.id(), ranking, memory)) {
                    tooLarge.add(new Fleet.LargeRun(run.id(), run.startedAt(), run.label(), run.tags()));
                }
                memory.borrow(0);
                memory.hold((long) NAME_BYTES * (ranking.names() - names));
            }
        }
        List<String> releases =
                values.stream().flatMap(value -> value.text().stream()).toList();
        return new Fleet.Culprits(ranking.build(), releases, MOST_RUNS_OF_A_RELEASE, tooLarge);
    }

    /** Most streams have intervals alone, and are not worth loading. */
    private List<Entry> newestWithEvidence(Selection selection) {
        List<Entry> runs = finder.runs(selection, Cursor.before(selection.to()), MOST_RUNS_OF_A_RELEASE)
                .await();
        Object ids = runs.stream().map(Entry::id).toArray(UUID[]::new);
        Set<UUID> found = Set.copyOf(sql.list(row -> row.getUUID(0), """
                        SELECT run_id FROM run_note WHERE run_id = ANY ($1) AND duration_ms IS NOT NULL
                        UNION SELECT run_id FROM run_channel WHERE run_id = ANY ($1)
                        """, ids).await());
        return runs.stream().filter(run -> found.contains(run.id())).toList();
    }

    /** False if the run is too large. One that is deleted meanwhile is passed over. */
    private boolean add(UUID id, CulpritRanking.Builder ranking, MemoryReservation memory) {
        StoredRecording stored = store.find(id)
                .await()
                .map(run -> store.recordings().describe(run).await())
                .orElse(null);
        if (stored == null) {
            return true;
        }
        long bytes = stored.heapBytes(Channel.ALL, StoredRecording.ALL_ROWS) + Diagnosis.workingBytes(stored.rows());
        if (bytes > mostRunBytes) {
            return false;
        }
        memory.borrow(bytes);
        try {
            ranking.add(stored.load(Channel.ALL, StoredRecording.ALL_ROWS));
        } catch (Refusal refusal) {
            if (refusal.code() != Refusal.Code.FORBIDDEN) {
                throw refusal;
            }
        }
        return true;
    }
}
