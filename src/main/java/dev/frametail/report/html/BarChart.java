package dev.frametail.report.html;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.report.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Horizontal bars of frame rates, the fastest entry on top. The command line, the lab and the reports all show the SVG
 * that this draws.
 *
 * @param subject the scene, or "Overall"; empty for a study
 * @param basis what the bars stand for
 * @param entries each with a bar for each of the figures
 */
public record BarChart(String title, String subject, String basis, Low low, List<Figure> figures, List<Entry> entries) {
    public record Entry(String name, List<Bar> bars) {}

    /**
     * One figure of one entry.
     *
     * @param fps null if there are too few frames for it
     * @param runsFps the single runs' figures, which a whisker spans
     */
    public record Bar(@Nullable Double fps, List<Double> runsFps) {}

    public BarChart {
        entries = entries.stream()
                .sorted(Comparator.comparing(
                        (Entry entry) -> entry.bars().get(0).fps(), Comparator.nullsLast(Comparator.reverseOrder())))
                .toList();
    }

    public static BarChart of(Analysis study, List<Figure> figures) {
        return ofGroups(
                study.result().title(),
                "",
                study.result().groups(),
                figures,
                study.result().method().low());
    }

    public static BarChart ofScene(SuiteResult suite, String scene) {
        return ofGroups(
                suite.title(),
                scene,
                suite.resultOf(scene).groups(),
                SuiteResult.HEADLINE,
                suite.method().low());
    }

    /** It has no entries if no scene counts overall. */
    public static BarChart overall(SuiteResult suite) {
        return new BarChart(
                suite.title(),
                "Overall",
                "Geometric mean of " + Wording.counted(suite.overall().scenes().size(), "scene") + ".",
                suite.method().low(),
                SuiteResult.HEADLINE,
                suite.overall().means().keySet().stream()
                        .map(name -> new Entry(
                                name,
                                SuiteResult.HEADLINE.stream()
                                        .map(figure ->
                                                new Bar(suite.mean(name, figure).orElse(null), List.of()))
                                        .toList()))
                        .toList());
    }

    /** The overall chart, if there is one, and then each scene's. */
    public static List<BarChart> allOf(SuiteResult suite) {
        return Stream.concat(Stream.of(overall(suite)), suite.scenes().stream().map(scene -> ofScene(suite, scene)))
                .filter(chart -> !chart.entries().isEmpty())
                .toList();
    }

    /** A whole SVG document, with no script, style sheet or link. */
    public String svg(ChartStyle style) {
        return Templates.BARS.execute(BarChartLayout.of(this, style));
    }

    private static BarChart ofGroups(String title, String scene, List<RunGroup> groups, List<Figure> figures, Low low) {
        return new BarChart(
                title,
                scene,
                "A bar is the pooled frames, and its whisker spans the single runs.",
                low,
                figures,
                groups.stream()
                        .map(group -> new Entry(
                                group.name(),
                                figures.stream()
                                        .map(figure -> bar(group, figure, low))
                                        .toList()))
                        .toList());
    }

    private static Bar bar(RunGroup group, Figure figure, Low low) {
        return new Bar(
                figure.of(group.pooled().trimmed(), low),
                group.runs().stream()
                        .filter(run -> !run.isValidation())
                        .map(run -> figure.of(run.trimmed(), low))
                        .filter(Objects::nonNull)
                        .toList());
    }
}
