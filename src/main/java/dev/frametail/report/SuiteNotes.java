package dev.frametail.report;

import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Overall;
import dev.frametail.analysis.Verdict;
import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts into words what limits a suite's overall figures, and what they would hide. */
final class SuiteNotes {
    private static final int MOST_NAMED = 6;

    private final Map<String, FindingsView> results;
    private final List<String> notes = new ArrayList<>();

    private SuiteNotes(Map<String, FindingsView> results) {
        this.results = results;
    }

    static List<String> of(List<String> configurations, Map<String, FindingsView> results, Overall overall) {
        SuiteNotes writer = new SuiteNotes(results);
        if (configurations.size() == 1) {
            writer.notes.add("There is one configuration, " + configurations.get(0) + ", so nothing is compared.");
        }
        results.forEach((scene, findings) -> writer.missingCells(scene, findings, configurations));
        if (overall.scenes().isEmpty()) {
            writer.notes.add("No scene has every configuration, so there is no overall figure.");
        }
        writer.cells(
                "The logs are of different programs in ",
                group -> group.warnings().stream().anyMatch(one -> one.code() == Warning.Code.MIXED_APPLICATIONS),
                ". Move each log to its own scene before you quote these figures.");
        writer.cells(
                "There is only one run in ",
                group -> group.runs().size() == 1,
                ". A verdict takes two runs a side, and an overall verdict takes that in every scene.");
        writer.cells(
                "There are sub-folders in ",
                group -> group.runs().stream()
                                .map(run -> folderOf(run.name()))
                                .distinct()
                                .count()
                        > 1,
                ". Their logs are pooled as runs of one configuration.");
        writer.cells(
                "A run has too few frames for a 1% low, after trimming, in ",
                group -> group.runs().stream().anyMatch(run -> run.trimmed().low1Fps() == null),
                ". Record for longer, or skip less.");
        writer.cells(
                "A run froze or paused, which no figure counts, in ",
                group -> hasRunWith(group, Warning.Code.GAPS),
                ".");
        writer.cells("A log is there twice, in ", group -> hasRunWith(group, Warning.Code.DUPLICATE), ".");
        writer.hiddenStutter(overall);
        return writer.notes;
    }

    private void missingCells(String scene, FindingsView findings, List<String> configurations) {
        List<String> missing = new ArrayList<>(configurations);
        findings.groups().forEach(group -> missing.remove(group.name()));
        if (!missing.isEmpty()) {
            notes.add(scene + " has no logs for " + listed(missing) + ", so it does not count overall"
                    + (missing.contains(configurations.get(0))
                            ? ", and without the baseline it has no verdicts."
                            : "."));
        }
    }

    private void cells(String before, Predicate<FindingsView.Group> applies, String after) {
        List<String> cells = new ArrayList<>();
        results.forEach((scene, findings) ->
                findings.groups().stream().filter(applies).forEach(group -> cells.add(scene + " / " + group.name())));
        note(before, cells, after);
    }

    private void hiddenStutter(Overall overall) {
        List<String> places = new ArrayList<>();
        overall.comparisons().forEach((name, comparison) -> {
            if (hidesStutter(comparison.figures().get(Figure.LOW_1_FPS), comparison.stutter())) {
                places.add(name + " overall");
            }
        });
        results.forEach((scene, findings) -> findings.comparisons().stream()
                .filter(one -> hidesStutter(one.figures().get(Figure.LOW_1_FPS.toString()), one.stutter()))
                .forEach(one -> places.add(scene + " / " + one.candidate())));
        note(
                "Stutter is worse in ",
                places,
                ", though this 1% low does not show it. The mean of the slowest frames (meanOfSlowest) does.");
    }

    private void note(String before, List<String> places, String after) {
        if (!places.isEmpty()) {
            notes.add(before + listed(places) + after);
        }
    }

    private static boolean hidesStutter(@Nullable Difference shown, @Nullable Difference stutter) {
        return stutter != null
                && stutter.verdict() == Verdict.WORSE
                && shown != null
                && shown.verdict() != Verdict.WORSE;
    }

    private static boolean hasRunWith(FindingsView.Group group, Warning.Code code) {
        return group.runs().stream().flatMap(run -> run.warnings().stream()).anyMatch(one -> one.code() == code);
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private static String listed(List<String> names) {
        return names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }
}
