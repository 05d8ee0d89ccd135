package dev.frametail.analysis;

import dev.frametail.recording.Condition;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Medians;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The checks that need a whole group: whether its runs are enough, alike and distinct. */
final class GroupChecks {
    private static final int ENOUGH_RUNS = 5;
    private static final double ODD_PERCENT = 3;
    /** Of two runs that differ, nothing says which is the odd one. */
    private static final int RUNS_TO_TELL_AN_ODD_ONE = 3;

    private static final Set<String> PRESENTMON_FAMILY =
            Set.of("presentmon", "ocat", "frameview", "capframex-csv", "capframex-json");

    private GroupChecks() {}

    static List<Warning> ofGroup(List<RunResult> pooled) {
        List<Warning> warnings = new ArrayList<>();
        if (pooled.size() < ENOUGH_RUNS) {
            warnings.add(new Warning(
                    Warning.Code.FEW_RUNS,
                    "The group has " + pooled.size() + (pooled.size() == 1 ? " run" : " runs") + ". Record "
                            + ENOUGH_RUNS + " or more before you trust a small difference."));
        }
        for (Condition condition : Condition.values()) {
            List<String> values = pooled.stream()
                    .map(run -> run.conditions().get(condition.key()))
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
            if (condition.mustMatch() && values.size() > 1) {
                warnings.add(new Warning(
                        Warning.Code.MIXED_CONDITIONS,
                        condition.label() + " differs within the group: " + String.join(", ", values)
                                + ". Pool only runs that were made alike."));
            }
        }
        return warnings;
    }

    /** The baseline warns of its own runs; a later group also if its program is not the baseline's. */
    static List<Warning> mixedApplications(Study study, int group) {
        Set<String> programs = programsOf(study, group);
        if (programs.size() == 1 && Collections.disjoint(programs, programsOf(study, 0))) {
            programs.addAll(programsOf(study, 0));
        }
        return programs.size() < 2
                ? List.of()
                : List.of(new Warning(
                        Warning.Code.MIXED_APPLICATIONS,
                        "The logs are of different programs: " + String.join(", ", programs)
                                + ". Pooling or comparing them says little. For several games, make a suite with a folder"
                                + " for each: 'frametail suite', or /suite on a server."));
    }

    private static Set<String> programsOf(Study study, int index) {
        Study.Group group = study.groups().get(index);
        Set<String> programs = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        group.runs().stream()
                .map(run -> study.conditionsOf(group, run).get(Condition.APPLICATION.key()))
                .filter(Objects::nonNull)
                .forEach(programs::add);
        return programs;
    }

    /** Tails differ by what a column times, also for the very same frames. Runs are held against the baseline's too. */
    static List<Warning> mixedTiming(Study study, int group) {
        Map<String, String> columnsByTiming = new LinkedHashMap<>();
        Stream.concat(study.groups().get(0).runs().stream(), study.groups().get(group).runs().stream())
                .map(run -> run.recording())
                .filter(run -> PRESENTMON_FAMILY.contains(run.format()))
                .map(run -> run.reading().column())
                .forEach(column -> columnsByTiming.putIfAbsent(timingOf(column), column));
        return columnsByTiming.size() < 2
                ? List.of()
                : List.of(
                        new Warning(
                                Warning.Code.MIXED_CONDITIONS,
                                "The runs are timed by different columns: "
                                        + String.join(" and ", columnsByTiming.values())
                                        + ". Their lows differ even for the same frames, so record all with one version and the same options."));
    }

    private static String timingOf(String column) {
        String key = column.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        if (key.contains("display")) {
            return "displayed";
        }
        return key.contains("presents")
                ? "presents"
                : key.matches("frametime|cpubusycpuwait|msbetweenappstart") ? "cpu starts" : key;
    }

    /** Warns if an earlier run has the same frames. All groups are searched, as comparing a run with itself is a mistake too. */
    static List<Warning> duplicates(Study study, int group, int run) {
        long[] samples = study.groups().get(group).runs().get(run).recording().samplesNanos();
        for (int g = 0; g <= group; g++) {
            Study.Group other = study.groups().get(g);
            for (Study.Run twin : g == group ? other.runs().subList(0, run) : other.runs()) {
                if (Arrays.equals(twin.recording().samplesNanos(), samples)) {
                    return List.of(new Warning(
                            Warning.Code.DUPLICATE,
                            "It has the very same frames as " + twin.recording().name()
                                    + (study.groups().size() > 1 ? " in " + other.name() : "")
                                    + ", so one run counts twice."));
                }
            }
        }
        return List.of();
    }

    static List<Warning> ofRun(RunResult run, List<RunResult> pooled) {
        List<Warning> warnings = new ArrayList<>();
        double[] averages = pooled.stream()
                .map(one -> one.stages().trimmed().averageFps())
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
        Double own = run.stages().trimmed().averageFps();
        if (own != null && !run.run().validation() && averages.length >= RUNS_TO_TELL_AN_ODD_ONE) {
            double percent = 100 * (own / Medians.of(averages) - 1);
            if (Math.abs(percent) > ODD_PERCENT) {
                warnings.add(new Warning(
                        Warning.Code.ODD_RUN,
                        String.format(
                                Locale.ROOT,
                                "Its average FPS is %.1f%% %s the group's median. Look for a disturbance, or repeat it.",
                                Math.abs(percent),
                                percent > 0 ? "above" : "below")));
            }
        }
        return warnings;
    }
}
