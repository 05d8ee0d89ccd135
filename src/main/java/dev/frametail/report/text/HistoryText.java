package dev.frametail.report.text;

import dev.frametail.analysis.History;
import dev.frametail.recording.Warning;
import dev.frametail.report.HistoryWording;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A history for a terminal or a pull request: the findings first, and a table that is short however long the history. */
public final class HistoryText {
    private static final int LATEST_COMMITS = 10;

    private HistoryText() {}

    public static void write(History history, Page page) {
        page.heading("History of " + HistoryWording.extent(history));
        page.list(HistoryWording.trends(history).entrySet().stream()
                .flatMap(trend -> HistoryWording.findings(trend.getValue()).stream()
                        .map(finding -> trend.getKey() + ": " + finding + "."))
                .toList());
        if (!history.warnings().isEmpty()) {
            page.paragraph("Warnings:");
            page.list(history.warnings().stream().map(Warning::message).toList());
        }

        Set<String> besideSteps = history.figures().values().stream()
                .flatMap(trend -> trend.steps().stream())
                .flatMap(step -> Stream.of(step.before(), step.at()))
                .collect(Collectors.toSet());
        int commits = history.points().size();
        List<List<String>> rows = new ArrayList<>(List.of(HistoryWording.headings(history)));
        for (int i = 0; i < commits; i++) {
            if (i == 0
                    || i >= commits - LATEST_COMMITS
                    || besideSteps.contains(history.points().get(i).name())) {
                rows.add(HistoryWording.row(history, i));
            }
        }
        page.table("l" + "r".repeat(rows.get(0).size() - 1), rows);
        page.paragraph(HistoryWording.meanings(history)
                + (rows.size() > commits
                        ? ""
                        : " The table has the first commit, both sides of each step and the latest " + LATEST_COMMITS
                                + "; --report and --csv have all."));
    }
}
