package dev.frametail.analysis;

import dev.frametail.recording.Warning;
import dev.frametail.stats.Gaps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where the figures of many commits stepped, and how they drifted. The command line, the report and the fleet all show
 * this one thing.
 *
 * @param points the commits, from the oldest on
 * @param figures under {@code averageFps}, {@code low1Fps} and {@link #STUTTER}
 */
public record History(List<Point> points, Method method, Map<String, Trend> figures, List<Warning> warnings) {
    /** The 1% low as the mean of the slowest frames, which rare freezes move, whichever low the method shows. */
    public static final String STUTTER = "stutter";

    /** With fewer, a step of several times the noise is missed about as often as it is found. */
    private static final int ENOUGH_COMMITS = 10;

    private static final int MOST_NAMED = 5;

    public record Point(String name, int runs, @Nullable Gaps gaps) {}

    /** Adds its own warnings to those that only the source of the commits can know of. */
    public static History of(List<Commit> commits, Method method, List<Warning> warnings) {
        double tolerance = method.tolerancePercent();
        Map<String, Trend> figures = new LinkedHashMap<>();
        for (Figure figure : List.of(Figure.AVERAGE_FPS, Figure.LOW_1_FPS)) {
            figures.put(figure.toString(), Trend.of(commits, figure, method.low(), tolerance));
        }
        figures.put(STUTTER, Trend.of(commits, Figure.LOW_1_FPS, Low.MEAN_OF_SLOWEST, tolerance));

        List<Warning> all = new ArrayList<>(warnings);
        all.addAll(fewCommits(commits.size()));
        all.addAll(naming(
                commits,
                commit -> commit.gaps() != null,
                Warning.Code.GAPS,
                "Runs froze or paused for a second or more, which no figure counts, at "));
        all.addAll(naming(
                commits,
                commit -> commit.runsWith(Figure.LOW_1_FPS, method.low()).size()
                        < commit.runs().size(),
                Warning.Code.TOO_SHORT,
                "Runs with under 100 frames after trimming have no 1% low. There are some at "));
        return new History(
                commits.stream()
                        .map(commit -> new Point(commit.name(), commit.runs().size(), commit.gaps()))
                        .toList(),
                method,
                figures,
                all);
    }

    /** The first few names, and how many more there are. */
    public static String someOf(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(MOST_NAMED, names.size())))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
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
            List<Commit> commits, Predicate<Commit> affected, Warning.Code code, String opening) {
        List<String> names = commits.stream().filter(affected).map(Commit::name).toList();
        return names.isEmpty() ? List.of() : List.of(new Warning(code, opening + someOf(names) + "."));
    }
}
