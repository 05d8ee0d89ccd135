package dev.frametail.fleet;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.CulpritRanking;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Grid;
import dev.frametail.analysis.History;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Stages;
import dev.frametail.database.Sql;
import dev.frametail.fleet.RunFinder.Entry;
import dev.frametail.job.JobExecutor;
import dev.frametail.library.Cursor;
import dev.frametail.library.SummaryStore;
import dev.frametail.recording.Warning;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.Refusal;
import dev.frametail.run.store.BulkChunks;
import dev.frametail.run.store.RunStore;
import dev.frametail.stats.Gaps;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries about many runs, one at a time, on a thread that no stream needs.
 *
 * <p>A query stops as soon as its client has left ({@code abandoned}), so that a long one does not block the next in vain.
 */
public final class Fleet implements AutoCloseable {
    private static final int MOST_POOLS = 100;
    private static final int MOST_POINTS = 2000;

    /** A point of a history, in the answer and its JSON, without its text. */
    private static final int POINT_BYTES = 1000;
    /** Two batches of chunks, and one chunk decoded. */
    private static final long READING_BYTES = 4L << 20;

    private final RunFinder finder;
    private final BulkChunks chunks;
    private final CulpritScanner culprits;
    private final SummaryStore stored;
    private final JobExecutor jobs;
    /** Half of the budget, so that live runs always have memory beside a query. */
    private final long limitBytes;

    public record Tag(String name, long runs, long values) {}

    /** A value of a tag, with its finished runs. */
    public record TaggedRuns(String value, List<UUID> runs) {}

    /** A run that an answer leaves out, because its frames take too much memory. */
    public record LargeRun(
            UUID id, Instant startedAt, @Nullable String label, Map<String, String> tags) {}

    /** Some runs, and the cursor of the next page if there is one. */
    public record RunPage(List<RunFigures> runs, @Nullable String next, List<LargeRun> tooLarge) {}

    /** The runs that have one value of a tag; null stands for those that lack the tag. */
    public record Pooled(@Nullable String value, int runs, Stats stats, List<RunFigures> worst) {}

    public record Pools(List<Pooled> pools, long valuesLeftOut, List<LargeRun> tooLarge) {}

    /** Its {@code runs} are those that have frames. {@code stats} is their pool, if that was asked for. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Side(
            String value,
            long runs,

            @Nullable Stats stats,

            @Nullable Gaps gaps) {
        static Side of(RunGroup group) {
            long runs = group.runs().stream()
                    .filter(run -> run.trimmed().frames() > 0)
                    .count();
            return new Side(
                    group.name(),
                    runs,
                    group.pool() == null ? null : group.pooled().trimmed(),
                    group.gaps());
        }
    }

    public record TagComparison(
            Side baseline,
            Side candidate,
            Method method,
            Map<Figure, Difference> figures,
            Difference stutter,
            List<Warning> warnings,
            List<LargeRun> tooLarge) {}

    /** A {@link History}, and what it leaves out. */
    public record TagHistory(@JsonUnwrapped History history, long valuesLeftOut, List<LargeRun> tooLarge) {}

    /** Of the newest {@code mostRuns} runs of each of these values, the oldest first. */
    public record Culprits(
            @JsonUnwrapped CulpritRanking ranking, List<String> values, int mostRuns, List<LargeRun> tooLarge) {}

    private record Group(PooledRuns pool, WorstRuns worst) {}

    public Fleet(Vertx vertx, Sql sql, RunStore store, MemoryBudget memory) {
        this.finder = new RunFinder(sql);
        this.chunks = new BulkChunks(sql);
        this.stored = new SummaryStore(sql);
        this.jobs = new JobExecutor(vertx, memory, "queries", 1);
        this.limitBytes = memory.limitBytes() / 2;
        this.culprits = new CulpritScanner(finder, sql, store, limitBytes / 2);
    }

    public Future<List<Tag>> tags(Selection selection) {
        return finder.tags(selection);
    }

    /** Where a baseline comes from. So it has only runs that a key wrote, and of one project, whoever asks. */
    public Future<List<TaggedRuns>> latest(Selection selection, String tag) {
        return finder.projects(selection).compose(projects -> {
            if (projects.size() > 1) {
                throw new Refusal(
                        Refusal.Code.BAD_MESSAGE,
                        "Such runs are in the projects " + String.join(", ", projects)
                                + ". Use a key of the one that you mean, or name it as 'project'.");
            }
            return projects.isEmpty() || selection.unverified()
                    ? Future.succeededFuture(List.of())
                    : finder.latest(
                            new Selection(selection.from(), selection.to(), selection.tags(), projects.get(0), false),
                            tag);
        });
    }

    public Future<RunPage> runs(Selection selection, Cursor after, int most, BooleanSupplier abandoned) {
        return submit(0, abandoned, scanner -> {
            List<Entry> found = finder.runs(selection, after, most + 1).await();
            List<RunFigures> runs = new ArrayList<>();
            scanner.figures(
                    found.subList(0, Math.min(most, found.size())),
                    (run, figures) -> runs.add(run.with(figures.stats())));
            return new RunPage(
                    runs, found.size() > most ? found.get(most - 1).cursor().text() : null, scanner.tooLarge());
        });
    }

    /** Without a tag, all the runs are one pool. */
    public Future<Pools> pools(Selection selection, @Nullable String tag, BooleanSupplier abandoned) {
        Function<Entry, Optional<String>> valueOf =
                run -> Optional.ofNullable(tag).map(run.tags()::get);
        return submit(0, abandoned, scanner -> {
            List<RunFinder.Value> values =
                    finder.values(selection, tag, MOST_POOLS).await();
            Map<Optional<String>, Group> groups = new LinkedHashMap<>();
            values.forEach(value -> groups.put(
                    value.text(), new Group(new PooledRuns(scanner.memory()), new WorstRuns(scanner.memory()))));
            scanner.all(selection, run -> groups.containsKey(valueOf.apply(run)), (run, frames) -> {
                Group group = requireNonNull(groups.get(valueOf.apply(run)));
                group.worst().offer(run.with(frames.stats()));
                group.pool().add(frames);
            });
            List<Pooled> pools = new ArrayList<>();
            groups.forEach((value, group) -> pools.add(new Pooled(
                    value.orElse(null),
                    group.pool().runs(),
                    group.pool().stats(),
                    group.worst().runs())));
            return new Pools(pools, leftOut(values), scanner.tooLarge());
        });
    }

    /** Unless it {@code pools} each side, it reads no frames. */
    public Future<TagComparison> compare(
            Selection selection,
            String tag,
            String baseline,
            String candidate,
            Method method,
            boolean pools,
            BooleanSupplier abandoned) {
        return submit(skipNanos(method), abandoned, scanner -> {
            Summaries summaries = new Summaries(tag, scanner.memory());
            RunGroup before = group(baseline, scanner, selection.with(tag, baseline), summaries, pools);
            RunGroup after = group(candidate, scanner, selection.with(tag, candidate), summaries, pools);
            summaries.labelMissingTags();
            Comparison comparison = Comparison.of(before, after, method, Set.of(tag));
            return new TagComparison(
                    Side.of(before),
                    Side.of(after),
                    method,
                    Figure.listed(comparison.figures()),
                    comparison.stutter(),
                    comparison.warnings(),
                    scanner.tooLarge());
        });
    }

    /** The points are the values of a tag. Runs that lack the tag are passed over. */
    public Future<TagHistory> history(
            Selection selection, String tag, History.Order order, Method method, BooleanSupplier abandoned) {
        return submit(skipNanos(method), abandoned, scanner -> {
            List<RunFinder.Value> values =
                    finder.valuesInOrder(selection, tag, MOST_POINTS).await();
            Set<String> names = new LinkedHashSet<>();
            values.forEach(value -> value.text().ifPresent(names::add));
            names.forEach(name -> scanner.memory().hold(POINT_BYTES + RunFigures.textBytes(name, Map.of())));
            Summaries summaries = new Summaries(tag, scanner.memory());
            List<RunSummary> runs = new ArrayList<>();
            scanner.allFigures(
                    selection,
                    run -> names.contains(run.tags().get(tag)),
                    (run, figures) -> runs.add(summaries.of(run, figures)));
            summaries.labelMissingTags();
            // They were read newest first.
            Collections.reverse(runs);
            return new TagHistory(
                    History.of(Grid.byLabel(method, runs, tag, List.copyOf(names)), order),
                    leftOut(values),
                    scanner.tooLarge());
        });
    }

    /** With a tag, its values are releases, in which a culprit can be new. */
    public Future<Culprits> culprits(Selection selection, @Nullable String tag, BooleanSupplier abandoned) {
        return submit(0, abandoned, scanner -> culprits.rank(selection, tag, scanner.memory(), abandoned));
    }

    @Override
    public void close() {
        jobs.close();
    }

    private static long skipNanos(Method method) {
        return Math.round(method.skipSeconds() * Nanos.PER_SECOND);
    }

    private static long leftOut(List<RunFinder.Value> values) {
        return values.isEmpty() ? 0 : values.get(0).among() - values.size();
    }

    private static RunGroup group(
            String name, RunScanner scanner, Selection selection, Summaries summaries, boolean pools) {
        List<RunSummary> runs = new ArrayList<>();
        if (!pools) {
            scanner.allFigures(selection, run -> true, (run, figures) -> runs.add(summaries.of(run, figures)));
            return RunGroup.unpooled(name, runs);
        }
        PooledRuns pool = new PooledRuns(scanner.memory());
        scanner.all(selection, run -> true, (run, frames) -> {
            runs.add(summaries.of(run, RunScanner.Figures.of(frames)));
            pool.add(frames);
        });
        // They were read newest first.
        Collections.reverse(runs);
        Stats pooled = pool.stats();
        return new RunGroup(name, runs, new Stages(pooled, pooled, pooled), List.of(), List.of());
    }

    /**
     * First tries with every run that fits the memory by itself. If those do not fit together, tries again without the
     * runs that take over a quarter of it each.
     */
    private <T> Future<T> submit(long skipNanos, BooleanSupplier abandoned, Function<RunScanner, T> query) {
        long capacityBytes = limitBytes - READING_BYTES;
        long largeRunBytes = capacityBytes / 4;
        return jobs.submit(memory -> {
            memory.limitTo(
                    limitBytes,
                    "These runs take more than the " + (limitBytes >> 20) + " MiB that the fleet may use"
                            + " (half of run-memory-percent). Choose a shorter time, or filter by a tag.");
            memory.hold(READING_BYTES);
            RunScanner scanner = new RunScanner(finder, chunks, stored, memory, skipNanos, capacityBytes, abandoned);
            try {
                return query.apply(scanner);
            } catch (Refusal refusal) {
                if (refusal.code() != Refusal.Code.TOO_LARGE || scanner.largestRunBytes() <= largeRunBytes) {
                    throw refusal;
                }
            }
            memory.releaseAll();
            memory.hold(READING_BYTES);
            return query.apply(new RunScanner(finder, chunks, stored, memory, skipNanos, largeRunBytes, abandoned));
        });
    }
}
