package dev.frametail.library;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.database.Sql;
import dev.frametail.intake.FolderLabels;
import dev.frametail.lab.LabLimits;
import dev.frametail.logs.NaturalOrder;
import dev.frametail.project.Thing;
import dev.frametail.run.Refusal;
import dev.frametail.run.store.RunStore;
import dev.frametail.stats.Stats;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists, searches and labels a project's runs, without reading a frame. */
public record Catalogue(Sql sql, LabLimits limits) {
    /** When a run was recorded. An index has the same words. */
    static final String CAPTURED = "coalesce(captured_at, started_at)";

    /** The labels on offer are those of this many runs, the newest, so that they take no longer in a large library. */
    private static final int RUNS_FOR_LABELS = 5000;

    private static final int MOST_VALUES = 100;
    private static final int MOST_LABELS = 100;

    /** Each word is the start of one of the run's. It is split as the index splits, and so cannot be an operator. */
    private static final String HAS_WORDS = """
            array_to_tsvector(run_words(label, tags))
                @@ (SELECT string_agg(word || ':*', ' & ')::tsquery FROM unnest(run_words($4, '{}')) AS word)""";

    /** A project's runs that have all of these words and labels. Those of ingest keys are never mixed with the others. */
    public record Search(String project, String words, Map<String, String> labels, boolean unverified) {
        private String where() {
            return "project = $1 AND tags @> $2 AND unverified = $3 AND summary_version IS NOT NULL AND "
                    + (hasWords() ? HAS_WORDS : "$4::text IS NOT NULL");
        }

        private boolean hasWords() {
            return !words.matches("[\\p{ASCII}&&\\P{Alnum}]*");
        }

        private @Nullable Object[] arguments(@Nullable Object... more) {
            return Stream.concat(Stream.of(project, json(labels), unverified, words), Stream.of(more))
                    .toArray();
        }
    }

    /**
     * One row of the list.
     *
     * @param stats without the warm-up. Like the rest of the summary, it is null until a few seconds after a stream's end
     */
    public record Entry(
            UUID id,
            @Nullable String label,
            Map<String, String> labels,
            Instant capturedAt,
            boolean streaming,
            @Nullable Stats stats,
            @Nullable String finding,
            float @Nullable [] worstMs) {}

    public record Page(List<Entry> runs, @Nullable String next) {}

    /** {@code values} are the commonest, in natural order. */
    public record Label(String name, List<String> values) {}

    /** The newest first. Blocks. */
    Page page(Search search, Cursor after, int most) {
        // Searching in the order of time would split the words of every run until a rare one turns up.
        List<Row> rows = sql.list(
                        Function.identity(),
                        """
                        WITH found AS %s (SELECT id, %s AS at FROM run WHERE %s),
                        page AS (SELECT * FROM found WHERE (at, id) < ($5, $6) ORDER BY at DESC, id DESC LIMIT $7)
                        SELECT run.id, label, tags, at, owner IS NOT NULL AS streaming, summary
                        FROM page JOIN run USING (id) %s ORDER BY at DESC, run.id DESC
                        """.formatted(
                                search.hasWords() ? "MATERIALIZED" : "", CAPTURED, search.where(), SummaryStore.USUAL),
                        search.arguments(after.startedAt().atOffset(ZoneOffset.UTC), after.id(), most + 1))
                .await();
        List<Entry> runs = rows.stream().limit(most).map(Catalogue::entry).toList();
        return new Page(
                runs,
                rows.size() > most
                        ? new Cursor(
                                        runs.get(most - 1).capturedAt(),
                                        runs.get(most - 1).id())
                                .text()
                        : null);
    }

    /** The commonest first. */
    public Future<List<Label>> labels(String project, boolean unverified) {
        return sql.list(
                row -> new Label(
                        row.getString(0),
                        Stream.of(row.getArrayOfStrings(1))
                                .sorted(NaturalOrder.by(StudyPlan::inLines))
                                .toList()),
                """
                SELECT key, (array_agg(value ORDER BY runs DESC, value))[1:$4] FROM (
                    SELECT key, value, count(*) AS runs
                    FROM (SELECT tags FROM run WHERE project = $1 AND unverified = $2 ORDER BY %s DESC LIMIT $3) AS newest, jsonb_each_text(tags)
                    GROUP BY key, value
                ) AS pairs GROUP BY key ORDER BY sum(runs) DESC, key LIMIT $5
                """.formatted(CAPTURED),
                project,
                unverified,
                RUNS_FOR_LABELS,
                MOST_VALUES,
                MOST_LABELS);
    }

    /** Folders that tell nothing by their names are taken for the rows and columns of the view that was changed last. */
    public Future<FolderLabels.Guess> guessLayout(String project, List<String> paths) {
        return new ViewStore(sql)
                .latest(project)
                .compose(view -> labels(project, false).map(labels -> {
                    List<String> usual = view.filter(found -> !found.rows().isEmpty())
                            .map(found -> List.of(found.rows(), found.columns()))
                            .orElse(List.of(FolderLabels.GAME, "configuration"));
                    Map<String, Set<String>> known = new LinkedHashMap<>();
                    labels.stream()
                            .sorted(Comparator.comparing(label -> !usual.contains(label.name())))
                            .forEach(label -> known.put(label.name(), Set.copyOf(label.values())));
                    return FolderLabels.guess(paths, known, usual);
                }));
    }

    /** Sets labels of one run, and gives all that it then has. An empty value removes its label. */
    public Future<Map<String, String>> relabel(UUID run, Map<String, String> changes) {
        return relabel("id = $1", changes, run)
                .map(rows -> RunStore.tagsOf(rows.stream().findFirst().orElseThrow(Thing.Kind.RUN::missing)));
    }

    /** The same for those of these runs that are the project's. Gives their number. */
    public Future<Integer> relabel(String project, List<UUID> runs, Map<String, String> changes) {
        return relabel("project = $1 AND id = ANY ($2)", changes, project, runs.toArray(UUID[]::new))
                .map(List::size);
    }

    static JsonObject json(Map<String, String> labels) {
        return new JsonObject(new HashMap<>(labels));
    }

    /** One statement, so that it changes all of the runs or none. */
    private Future<List<Row>> relabel(String where, Map<String, String> changes, Object... arguments) {
        limits.check(changes);
        if (changes.keySet().stream().anyMatch(String::isBlank)) {
            throw new Refusal(Refusal.Code.BAD_MESSAGE, "A label needs a name.");
        }
        JsonObject patch = new JsonObject();
        changes.forEach((name, value) -> patch.put(name.strip(), value.isBlank() ? null : value.strip()));
        return sql.list(
                        Function.identity(),
                        """
                        WITH chosen AS (
                            SELECT id, jsonb_strip_nulls(tags || $%2$d) AS tags FROM run WHERE %1$s ORDER BY id FOR NO KEY UPDATE
                        ), checked AS (
                            SELECT *, bool_and((SELECT count(*) FROM jsonb_object_keys(tags)) <= $%3$d) OVER () AS fits FROM chosen
                        ), changed AS (
                            UPDATE run SET tags = checked.tags FROM checked WHERE run.id = checked.id AND fits
                        )
                        SELECT tags, fits FROM checked
                        """.formatted(where, arguments.length + 1, arguments.length + 2),
                        Stream.concat(Stream.of(arguments), Stream.of(patch, (long) limits.mostLabels()))
                                .toArray())
                .map(rows -> {
                    if (!rows.isEmpty() && !rows.get(0).getBoolean("fits")) {
                        throw new Refusal(
                                Refusal.Code.TOO_LARGE,
                                "A run has at most " + limits.mostLabels()
                                        + " labels (max-tags, and the standard ones).");
                    }
                    return rows;
                });
    }

    private static Entry entry(Row row) {
        String json = row.getString("summary");
        StoredSummary summary = json == null ? null : StoredSummary.parse(json);
        return new Entry(
                row.getUUID("id"),
                row.getString("label"),
                RunStore.tagsOf(row),
                row.getOffsetDateTime("at").toInstant(),
                row.getBoolean("streaming"),
                summary == null ? null : summary.run().trimmed(),
                summary == null ? null : summary.finding(),
                summary == null ? null : summary.worstMs());
    }
}
