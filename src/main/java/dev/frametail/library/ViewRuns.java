package dev.frametail.library;

import dev.frametail.database.Sql;
import dev.frametail.job.MemoryReservation;
import dev.frametail.recording.Condition;
import dev.frametail.run.Refusal;
import dev.frametail.run.store.RunStore;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The runs that a view uses, the oldest first. A published view stores this as it is.
 *
 * @param columns in the order of their first runs
 * @param unread how many were passed over, since they are too long for the memory
 */
record ViewRuns(List<Run> runs, List<String> columns, int unread) {
    static final int MOST_RUNS = 10_000;

    /** Testing that goes on past midnight with no longer pause is one day's. */
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    /** Without a tab or a row, that is empty. */
    record Place(String tab, String row, String column) {}

    record Run(
            UUID id, String name, Map<String, String> labels, long capturedMillis, Place place, StoredSummary summary) {
        LocalDate day(ZoneId zone) {
            return LocalDate.ofInstant(Instant.ofEpochMilli(capturedMillis), zone);
        }
    }

    private record Found(
            UUID id, String name, Map<String, String> labels, Instant at, Instant columnSince, Place place) {}

    /** Reads the frames only of runs that have no summary yet for their row's cut. Blocks. */
    static ViewRuns of(
            String project, View view, Predicate<Place> wanted, Summariser summariser, MemoryReservation memory) {
        List<Found> found = find(project, view, summariser.store().sql());
        if (found.size() > MOST_RUNS) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    String.format(Locale.ROOT, "A view has at most %,d runs. Narrow its filter.", MOST_RUNS));
        }
        List<Found> used = (view.allDays() ? found : latestDays(found, ZoneId.of(view.timeZone())))
                .stream().filter(run -> wanted.test(run.place())).toList();
        memory.hold((long) StoredSummary.HEAP_BYTES * used.size());
        List<Run> runs = new ArrayList<>();
        used.stream()
                .collect(Collectors.groupingBy(run -> view.cutOf(run.place().row())))
                .forEach((cut, ofCut) -> {
                    Map<UUID, String> stored = summariser
                            .store()
                            .find(ofCut.stream().map(Found::id).toList(), cut)
                            .await();
                    for (Found run : ofCut) {
                        Optional.ofNullable(stored.get(run.id()))
                                .map(StoredSummary::parse)
                                .or(() -> summariser.of(run.id(), cut, memory))
                                .ifPresent(summary -> runs.add(new Run(
                                        run.id(),
                                        run.name(),
                                        run.labels(),
                                        run.at().toEpochMilli(),
                                        run.place(),
                                        summary)));
                    }
                });
        runs.sort(Comparator.comparingLong(Run::capturedMillis)
                .thenComparing(Run::name)
                .thenComparing(Run::id));
        List<String> columns = found.stream()
                .sorted(Comparator.comparing(Found::columnSince)
                        .thenComparing(run -> run.place().column()))
                .map(run -> run.place().column())
                .distinct()
                .toList();
        return new ViewRuns(runs, columns, used.size() - runs.size());
    }

    /** The newest first. The database already drops what is two days older than its cell's newest run. */
    private static List<Found> find(String project, View view, Sql sql) {
        return sql
                .list(
                        Function.identity(),
                        """
                        SELECT id, label, tags, at, column_since, tab, in_row, in_column FROM (
                            SELECT *, max(at) OVER (PARTITION BY in_column, tab, in_row) AS newest,
                                min(at) OVER (PARTITION BY in_column) AS column_since
                            FROM (
                                SELECT id, %s AS at, tags ->> $4::text AS in_column,
                                    CASE WHEN $5 = '' THEN '' ELSE tags ->> $5::text END AS in_row,
                                    CASE WHEN $6 = '' THEN '' ELSE tags ->> $6::text END AS tab
                                FROM run WHERE project = $1 AND tags @> $2 AND unverified = $3
                                    AND owner IS NULL AND summary_version IS NOT NULL AND id <> ALL ($7)
                            ) AS placed WHERE in_column <> ALL ($8) AND in_column IS NOT NULL AND in_row IS NOT NULL AND tab IS NOT NULL
                        ) AS dated JOIN run USING (id) WHERE $9 OR at > newest - interval '2 days' ORDER BY at DESC LIMIT $10
                        """.formatted(Catalogue.CAPTURED),
                        project,
                        Catalogue.json(view.filter()),
                        view.unverified(),
                        view.columns(),
                        view.rows(),
                        view.tabs(),
                        view.leftOutRuns().toArray(UUID[]::new),
                        view.leftOutColumns().toArray(String[]::new),
                        view.allDays(),
                        MOST_RUNS + 1)
                .await()
                .stream()
                .map(ViewRuns::found)
                .toList();
    }

    /** A comment is the owner's own note, and a view can be shared. */
    private static Found found(Row row) {
        Map<String, String> labels = RunStore.tagsOf(row);
        labels.remove(Condition.COMMENT);
        return new Found(
                row.getUUID("id"),
                Objects.requireNonNullElse(row.getString("label"), "Unnamed run"),
                labels,
                row.getOffsetDateTime("at").toInstant(),
                row.getOffsetDateTime("column_since").toInstant(),
                new Place(row.getString("tab"), row.getString("in_row"), row.getString("in_column")));
    }

    private static List<Found> latestDays(List<Found> newestFirst, ZoneId zone) {
        Map<Place, LocalDate> days = new HashMap<>();
        Map<Place, Instant> earliest = new HashMap<>();
        List<Found> kept = new ArrayList<>();
        for (Found run : newestFirst) {
            LocalDate day = LocalDate.ofInstant(run.at(), zone);
            if (day.equals(days.computeIfAbsent(run.place(), place -> day))
                    || run.at().plus(LONGEST_PAUSE).isAfter(earliest.getOrDefault(run.place(), run.at()))) {
                kept.add(run);
                earliest.put(run.place(), run.at());
            }
        }
        return kept;
    }
}
