package dev.frametail.analysis;

import dev.frametail.recording.Warning;
import dev.frametail.stats.Medians;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The checks that need a whole group: whether its runs are enough, distinct and close to each other. */
final class GroupChecks {
    private static final int ENOUGH_RUNS = 5;
    private static final double ODD_PERCENT = 3;

    /** Of two runs that differ, nothing says which is the odd one. */
    private static final int RUNS_TO_TELL_AN_ODD_ONE = 3;

    private GroupChecks() {}

    /** With the warnings of too few runs and of an odd one. */
    static RunGroup checked(RunGroup group) {
        return group.withRuns(group.runs().stream()
                        .map(run -> run.with(oddRun(run, group)))
                        .toList())
                .with(fewRuns(group));
    }

    static List<Warning> fewRuns(RunGroup group) {
        int runs = group.pooledRuns().size();
        String message = "The group has " + runs + (runs == 1 ? " run" : " runs") + ". Record " + ENOUGH_RUNS
                + " or more before you trust a small difference.";
        return runs < ENOUGH_RUNS ? List.of(new Warning(Warning.Code.FEW_RUNS, message)) : List.of();
    }

    /** Names the figures that only some of the runs have. */
    static List<Warning> leftOut(RunGroup group, Low low) {
        int runs = group.pooledRuns().size();
        Map<Integer, List<String>> figuresByLacking = new TreeMap<>();
        for (Figure figure : Figure.NAMED) {
            int lacking = group.lacking(figure, low);
            if (lacking > 0 && lacking < runs) {
                figuresByLacking
                        .computeIfAbsent(lacking, same -> new ArrayList<>())
                        .add(figure.label());
            }
        }
        return figuresByLacking.entrySet().stream()
                .map(figures -> new Warning(
                        Warning.Code.TOO_SHORT,
                        "Judged without " + figures.getKey() + " of the " + runs + " runs of " + group.name()
                                + ", for too few frames: " + String.join(", ", figures.getValue()) + "."))
                .toList();
    }

    /** All groups are searched, as comparing a run with itself is a mistake too. */
    static List<RunGroup> withDuplicatesMarked(List<RunGroup> groups) {
        Map<List<Object>, String> seen = new HashMap<>();
        List<RunGroup> marked = new ArrayList<>();
        for (RunGroup group : groups) {
            List<RunSummary> runs = new ArrayList<>();
            for (RunSummary run : group.runs()) {
                String place = run.name() + (groups.size() > 1 ? " in " + group.name() : "");
                Integer hash = run.framesHash();
                String twin = hash == null
                        ? null
                        : seen.putIfAbsent(List.of(hash, run.raw().durationMs()), place);
                String message = "It has the very same frames as " + twin + ", so one run counts twice.";
                runs.add(twin == null ? run : run.with(List.of(new Warning(Warning.Code.DUPLICATE, message))));
            }
            marked.add(group.withRuns(runs));
        }
        return marked;
    }

    static List<Warning> oddRun(RunSummary run, RunGroup group) {
        double[] averages = group.figures(Figure.AVERAGE_FPS, Method.DEFAULT.low());
        Double own = run.trimmed().averageFps();
        if (own == null || averages.length < RUNS_TO_TELL_AN_ODD_ONE) {
            return List.of();
        }
        double percent = 100 * (own / Medians.of(averages) - 1);
        if (Math.abs(percent) <= ODD_PERCENT) {
            return List.of();
        }
        return List.of(new Warning(
                Warning.Code.ODD_RUN,
                String.format(
                        Locale.ROOT,
                        "Its average FPS is %.1f%% %s the group's median. Look for a disturbance, or repeat it.",
                        Math.abs(percent),
                        percent > 0 ? "above" : "below")));
    }
}
