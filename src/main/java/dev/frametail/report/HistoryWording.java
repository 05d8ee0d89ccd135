package dev.frametail.report;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.History;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Trend;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** How a {@link History} is put into words, so that a terminal and a report say the same. */
public final class HistoryWording {
    private HistoryWording() {}

    /** By their labels. Stutter is left out where it is the low on show. */
    public static Map<String, Trend> trends(History history) {
        Map<String, Trend> trends = new LinkedHashMap<>();
        history.figures().forEach((key, trend) -> {
            if (!key.equals(Figure.STUTTER)) {
                trends.put(key.label(), trend);
            } else if (history.method().low() != Low.MEAN_OF_SLOWEST) {
                trends.put("Stutter FPS", trend);
            }
        });
        return trends;
    }

    public static String extent(History history) {
        int commits = history.points().size();
        int runs = history.points().stream().mapToInt(History.Point::runs).sum();
        return Wording.count(commits)
                + (commits == 1 ? " commit, " : " commits, ")
                + Wording.count(runs)
                + (runs == 1 ? " run" : " runs");
    }

    public static String meanings(History history) {
        Low low = history.method().low();
        return "The 1% low is " + low.meaning() + "."
                + (low == Low.MEAN_OF_SLOWEST
                        ? ""
                        : " Stutter is " + Low.MEAN_OF_SLOWEST.meaning() + ", which rare freezes move.");
    }

    /** One for each step, the drift and each odd commit, or else one that says why there is none. */
    public static List<String> findings(Trend trend) {
        List<String> found = new ArrayList<>();
        for (Trend.Step step : trend.steps()) {
            found.add(String.format(
                    "%s at %s, a step of %s (%s to %s)",
                    step.verdict(),
                    step.at(),
                    Wording.percent(step.changePercent()),
                    Wording.percent(step.interval()[0]),
                    Wording.percent(step.interval()[1])));
        }
        if (trend.driftPercent() != null) {
            found.add("a slow drift of " + Wording.percent(trend.driftPercent()) + " from the first commit to the last"
                    + (found.isEmpty() ? "" : ", apart from steps"));
        }
        for (Trend.OddCommit odd : trend.oddCommits()) {
            found.add(odd.verdict() + " at " + odd.name() + " alone, an odd commit of "
                    + Wording.percent(odd.changePercent()));
        }
        if (found.isEmpty()) {
            found.add(
                    trend.scatterPercent() == null
                            ? "too few commits to tell"
                            : String.format(
                                    Locale.ROOT,
                                    "no step or drift found; the commits scatter by %.1f%%",
                                    trend.scatterPercent()));
        }
        return found;
    }

    /** Over {@link #row}. */
    public static List<String> headings(History history) {
        return Stream.concat(Stream.of("Commit", "Runs"), trends(history).keySet().stream())
                .toList();
    }

    public static List<String> row(History history, int index) {
        History.Point point = history.points().get(index);
        List<String> cells = new ArrayList<>(List.of(point.name(), Wording.count(point.runs())));
        for (Trend trend : trends(history).values()) {
            Double value = trend.values().get(index);
            String step = trend.steps().stream()
                    .filter(each -> each.at().equals(point.name()))
                    .map(each -> "(" + Wording.percent(each.changePercent()) + ") ")
                    .findFirst()
                    .orElse("");
            cells.add(value == null ? "too few frames" : step + Wording.number(value));
        }
        return cells;
    }
}
