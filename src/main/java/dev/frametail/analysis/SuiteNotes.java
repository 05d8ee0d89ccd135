package dev.frametail.analysis;

import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Puts into words what limits a table's overall figures, and what they would hide. */
final class SuiteNotes {
    private final Grid grid;
    private final List<String> notes = new ArrayList<>();

    private SuiteNotes(Grid grid) {
        this.grid = grid;
    }

    static List<String> of(Grid grid, Map<String, StudyResult> results, Overall overall) {
        SuiteNotes writer = new SuiteNotes(grid);
        if (grid.columns().size() == 1) {
            writer.notes.add("There is one configuration, " + grid.columns().get(0) + ", so nothing is compared.");
        }
        grid.rows().keySet().forEach(writer::missingCells);
        if (overall.scenes().isEmpty()) {
            writer.notes.add("No scene has every configuration, so there are no means over all of them.");
        }
        writer.cells(
                "The logs are of different programs in ",
                group -> warning(group, Warning.Code.MIXED_APPLICATIONS).isPresent(),
                ". Move each log to its own scene before you quote these figures.");
        writer.mixedConditions();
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
                group -> group.lacking(Figure.LOW_1_FPS, grid.method().low()) > 0,
                ". Record for longer, or skip less.");
        writer.cells("A run froze or paused, which no figure counts, in ", group -> group.gaps() != null, ".");
        writer.cells(
                "A log is there twice, in ",
                group -> group.runs().stream().anyMatch(run -> run.hasWarning(Warning.Code.DUPLICATE)),
                ".");
        writer.hiddenStutter(results, overall);
        return writer.notes;
    }

    private void missingCells(String scene) {
        List<String> missing = grid.columns().stream()
                .filter(column -> grid.cell(scene, column).isEmpty())
                .toList();
        note(
                scene + " has no logs for ",
                missing,
                grid.baseline(scene).isEmpty()
                        ? ", so it does not count overall, and without the baseline it has no verdicts."
                        : ", so it is in no mean. It still counts in the change of each configuration that has it.");
    }

    /** With the first such warning in full, since the overall verdicts are quoted without the scenes. */
    private void mixedConditions() {
        grid.rows().values().stream()
                .flatMap(List::stream)
                .flatMap(group -> warning(group, Warning.Code.MIXED_CONDITIONS).stream())
                .findFirst()
                .ifPresent(first -> cells(
                        "Warning (" + first.code() + ") in ",
                        group -> warning(group, first.code()).isPresent(),
                        ": " + first.message()));
    }

    private void cells(String before, Predicate<RunGroup> applies, String after) {
        List<String> cells = new ArrayList<>();
        grid.rows()
                .forEach((scene, groups) ->
                        groups.stream().filter(applies).forEach(group -> cells.add(scene + " / " + group.name())));
        note(before, cells, after);
    }

    private void hiddenStutter(Map<String, StudyResult> results, Overall overall) {
        List<String> places = new ArrayList<>();
        overall.comparisons().values().stream()
                .filter(Comparison::hidesStutter)
                .forEach(one -> places.add(one.candidate() + " overall"));
        results.forEach((scene, result) -> result.comparisons().stream()
                .filter(Comparison::hidesStutter)
                .forEach(one -> places.add(scene + " / " + one.candidate())));
        note("Stutter is worse in ", places, ", though only the 1% low (mean of slowest) shows it.");
    }

    private void note(String before, List<String> places, String after) {
        if (!places.isEmpty()) {
            notes.add(before + Phrases.someOf(places) + after);
        }
    }

    private static Optional<Warning> warning(RunGroup group, Warning.Code code) {
        return group.warnings().stream().filter(one -> one.code() == code).findFirst();
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
