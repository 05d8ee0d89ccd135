package dev.frametail.report.text;

import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.report.SuiteRemark;
import dev.frametail.report.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays a suite out on a {@link Page}: each scene, and the overall figures last, where a terminal leaves them in view. */
public final class SuiteText {
    private static final int MOST_REMARKS = 12;

    private final SuiteResult suite;
    private final Page page;

    public SuiteText(SuiteResult suite, Page page) {
        this.suite = suite;
        this.page = page;
    }

    public void write() {
        page.paragraph((suite.title().isBlank() ? "" : suite.title() + ": ") + Wording.extent(suite)
                + ". Changes are against " + suite.baseline() + ".");
        suite.scenes().forEach(this::scene);
        remarks("Spikes that return", SuiteRemark.spikesOf(suite));
        remarks("Warnings", SuiteRemark.warningsOf(suite));
        page.heading("Method");
        page.list(Wording.suiteMethod(suite.method()));
        page.heading("Overall: the geometric mean of "
                + Wording.counted(suite.overall().scenes().size(), "scene"));
        if (!suite.overall().scenes().isEmpty()) {
            SuiteResult.HEADLINE.forEach(this::overall);
        }
        page.list(suite.notes());
    }

    private void scene(String scene) {
        List<String> header = new ArrayList<>(List.of("", "Runs"));
        SuiteResult.HEADLINE.forEach(figure -> header.addAll(List.of(figure.label(), "Change", "Verdict")));
        List<List<String>> rows = new ArrayList<>(List.of(header));
        for (var group : suite.resultOf(scene).groups()) {
            List<String> row = new ArrayList<>(
                    List.of(group.name(), Wording.count(group.runs().size())));
            for (Figure figure : SuiteResult.HEADLINE) {
                Optional<Difference> difference = suite.difference(scene, group.name(), figure);
                row.add(Wording.figure(
                        figure, group.pooled().trimmed(), suite.method().low()));
                row.add(difference
                        .map(Difference::changePercent)
                        .map(Wording::percent)
                        .orElse(""));
                row.add(difference.map(Wording::outcome).orElse(""));
            }
            rows.add(row);
        }
        page.heading(scene);
        page.table("lrrrlrrl", rows);
    }

    private void overall(Figure figure) {
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("", figure.label(), "Change (95% interval)", "Verdict")));
        for (String configuration : suite.configurations()) {
            Optional<Difference> difference = suite.overallDifference(configuration, figure);
            rows.add(List.of(
                    configuration,
                    suite.mean(configuration, figure).map(Wording::number).orElse("too few frames"),
                    difference.map(Wording::change).orElse(""),
                    difference.map(Wording::verdict).orElse("baseline")));
        }
        page.table("lrrl", rows);
    }

    private void remarks(String heading, List<SuiteRemark> remarks) {
        if (remarks.isEmpty()) {
            return;
        }
        page.heading(heading);
        page.list(remarks.stream()
                .limit(MOST_REMARKS)
                .map(remark -> remark.subject()
                        + (remark.kind().equals(SuiteRemark.RETURNING_SPIKE) ? "" : " (" + remark.kind() + ")") + ": "
                        + remark.message())
                .toList());
        if (remarks.size() > MOST_REMARKS) {
            page.paragraph("The report and --json have " + Wording.count(remarks.size() - MOST_REMARKS) + " more.");
        }
    }
}
