package dev.frametail.analysis;

import dev.frametail.logs.NaturalOrder;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Gaps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How the figures move over a row of commits, builds or releases.
 *
 * @param points the oldest first
 */
public record History(List<Point> points, Method method, Map<Figure, Trend> figures, List<Warning> warnings) {
    private static final List<Figure> FOLLOWED = List.of(Figure.AVERAGE_FPS, Figure.LOW_1_FPS, Figure.STUTTER);

    /** With fewer, a step of several times the noise is missed about as often as it is found. */
    private static final int ENOUGH_COMMITS = 10;

    private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,64}");

    public record Point(String name, int runs, @Nullable Gaps gaps) {}

    /** What makes one commit later than another. */
    public enum Order {
        NAME,
        ARRIVAL;

        public static Order named(String name) {
            return Arrays.stream(values())
                    .filter(order -> order.name().toLowerCase(Locale.ROOT).equals(name))
                    .findFirst()
                    .orElseThrow(() -> BadInputException.invalid("order must be name or arrival, not '" + name + "'"));
        }
    }

    /** The grid has one row, in the order of arrival. A commit without runs is left out, and named in a warning. */
    public static History of(Grid grid, Order order) {
        List<RunGroup> all = new ArrayList<>(grid.row(Grid.ONLY_ROW));
        if (order == Order.NAME) {
            all.sort(NaturalOrder.by(RunGroup::name));
        }
        List<RunGroup> commits = GroupChecks.withDuplicatesMarked(
                all.stream().filter(commit -> !commit.runs().isEmpty()).toList());
        Low low = grid.method().low();
        Map<Figure, Trend> figures = new LinkedHashMap<>();
        FOLLOWED.forEach(figure -> figures.put(figure, Trend.of(commits, figure, grid.method())));
        if (low == Low.MEAN_OF_SLOWEST) {
            figures.put(Figure.PERCENTILE_LOW, Trend.of(commits, Figure.PERCENTILE_LOW, grid.method()));
        }

        List<Warning> warnings = new ArrayList<>(MixedConditions.among(commits, grid.asked()));
        doubtOf(order, commits.stream().map(RunGroup::name).toList())
                .ifPresent(doubt -> warnings.add(new Warning(Warning.Code.MIXED_CONDITIONS, doubt)));
        warnings.addAll(naming(
                all,
                commit -> commit.runs().isEmpty(),
                Warning.Code.FEW_RUNS,
                "Left out, for want of a log with frames: "));
        warnings.addAll(ofRuns(commits));
        warnings.addAll(fewCommits(commits.size()));
        warnings.addAll(naming(
                commits,
                commit -> commit.gaps() != null,
                Warning.Code.GAPS,
                "Runs froze or paused for a second or more, which no figure counts, at "));
        warnings.addAll(naming(
                commits,
                commit -> commit.lacking(Figure.LOW_1_FPS, low) > 0,
                Warning.Code.TOO_SHORT,
                "Runs with under 100 frames after trimming have no 1% low. There are some at "));
        return new History(
                commits.stream()
                        .map(commit -> new Point(commit.name(), commit.runs().size(), commit.gaps()))
                        .toList(),
                grid.method(),
                figures,
                warnings);
    }

    /** In the wrong order, a loss reads as a gain. */
    private static Optional<String> doubtOf(Order order, List<String> names) {
        boolean areHashes = names.size() > 1
                && names.stream().allMatch(HASH.asMatchPredicate())
                && names.stream().anyMatch(name -> !name.chars().allMatch(Character::isDigit));
        if (order == Order.NAME) {
            return Optional.of(
                            "The names look like hashes, which do not sort by time. Start each with a number or a date, or order by arrival.")
                    .filter(doubt -> areHashes);
        }
        List<String> backwards = names.stream()
                .sorted(NaturalOrder.<String>by(name -> name).reversed())
                .toList();
        return Optional.of("The commits arrived in the reverse order of their names. If "
                        + Phrases.someOf(names.stream().limit(1).toList())
                        + " is the newest, order by name, or a loss reads as a gain.")
                .filter(doubt -> !areHashes && names.size() >= Trend.FEWEST_COMMITS && names.equals(backwards));
    }

    /** One of each kind, as the first run got it. Gaps and short runs have warnings of their own. */
    private static List<Warning> ofRuns(List<RunGroup> commits) {
        Map<Warning.Code, String> messages = new EnumMap<>(Warning.Code.class);
        Map<Warning.Code, List<String>> runs = new EnumMap<>(Warning.Code.class);
        commits.forEach(commit -> commit.runs()
                .forEach(run -> run.warnings().forEach(warning -> {
                    messages.putIfAbsent(warning.code(), warning.message());
                    runs.computeIfAbsent(warning.code(), code -> new ArrayList<>())
                            .add(commit.name() + "/" + run.name());
                })));
        runs.keySet().removeAll(Set.of(Warning.Code.GAPS, Warning.Code.TOO_SHORT));
        return runs.entrySet().stream()
                .map(kind -> new Warning(
                        kind.getKey(), Phrases.someOf(kind.getValue()) + ": " + messages.get(kind.getKey())))
                .toList();
    }

    private static List<Warning> fewCommits(int commits) {
        if (commits == 0 || commits >= ENOUGH_COMMITS) {
            return List.of();
        }
        String consequence = commits < Trend.FEWEST_COMMITS
                ? "It takes " + Trend.FEWEST_COMMITS + " to look for a step or a drift."
                : "With under " + ENOUGH_COMMITS + ", even a large step can be missed.";
        return List.of(new Warning(
                Warning.Code.FEW_RUNS,
                commits == 1
                        ? "The history has only one point. " + consequence
                        : "The history has only " + commits + " points. " + consequence
                                + " A comparison of two of them can tell more."));
    }

    private static List<Warning> naming(
            List<RunGroup> commits, Predicate<RunGroup> affected, Warning.Code code, String opening) {
        List<String> names =
                commits.stream().filter(affected).map(RunGroup::name).toList();
        return names.isEmpty() ? List.of() : List.of(new Warning(code, opening + Phrases.someOf(names) + "."));
    }
}
