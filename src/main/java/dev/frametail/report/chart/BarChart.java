package dev.frametail.report.chart;

import static dev.frametail.report.Wording.counted;

import com.samskivert.mustache.Template;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.StudyResult;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.report.Measure;
import dev.frametail.report.Templates;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Horizontal bars, mostly of frame rates, the best entry on top. The command line, the lab and the reports all show the SVG
 * that this draws.
 *
 * @param subject the scene, or "Overall"; empty for a study
 * @param basis what the bars stand for
 * @param entries each with a bar for each of the figures
 */
public record BarChart(String title, String subject, String basis, Scale scale, List<Entry> entries) {
    private static final Template SVG = Templates.compile("bars.mustache");
    private static final int WIDE_PIXELS = 900;
    private static final int NARROW_PIXELS = 340;

    /**
     * What the bars measure.
     *
     * @param figures the name of each of an entry's bars
     */
    public record Scale(String unit, List<String> figures, int decimals, boolean isMoreBetter) {}

    public record Entry(String name, List<Bar> bars) {}

    /**
     * One figure of one entry.
     *
     * @param fps null if there are too few frames for it
     * @param runsFps the single runs' figures, which a whisker spans
     */
    public record Bar(@Nullable Double fps, List<Double> runsFps) {
        private Bar inPercentOf(@Nullable Double whole) {
            return fps == null || whole == null
                    ? new Bar(null, List.of())
                    : new Bar(
                            100 * fps / whole,
                            runsFps.stream().map(run -> 100 * run / whole).toList());
        }
    }

    public BarChart {
        entries = entries.stream()
                .sorted(Comparator.comparing(
                        (Entry entry) -> entry.bars().get(0).fps(),
                        Comparator.nullsLast(
                                scale.isMoreBetter()
                                        ? Comparator.<Double>reverseOrder()
                                        : Comparator.<Double>naturalOrder())))
                .toList();
    }

    /** Of frame rates. */
    public BarChart(String title, String subject, String basis, List<Measure> figures, List<Entry> entries) {
        this(
                title,
                subject,
                basis,
                new Scale(
                        "Frames per second", figures.stream().map(Measure::name).toList(), 1, true),
                entries);
    }

    /** Each bar in percent of the same bar of one entry. */
    public BarChart relativeTo(Entry base) {
        return new BarChart(
                title,
                subject,
                basis,
                new Scale("Percent of " + base.name(), scale.figures(), 1, scale.isMoreBetter()),
                entries.stream()
                        .map(entry -> new Entry(
                                entry.name(),
                                IntStream.range(0, entry.bars().size())
                                        .mapToObj(figure -> entry.bars()
                                                .get(figure)
                                                .inPercentOf(
                                                        base.bars().get(figure).fps()))
                                        .toList()))
                        .toList());
    }

    public static BarChart of(StudyResult study) {
        return ofGroups(study, "");
    }

    public static BarChart ofScene(SuiteResult suite, String scene) {
        return ofGroups(suite.resultOf(scene), scene);
    }

    /** Of one of {@link SuiteResult#byTable}. It has no entries if no scene counts overall. */
    public static BarChart overall(SuiteResult table) {
        List<Measure> measures = Measure.headline(table.method().low());
        return new BarChart(
                table.title(),
                ("Overall " + table.table()).strip(),
                "Geometric mean of " + counted(table.overall().scenes().size(), "scene") + ".",
                measures,
                table.overall().means().keySet().stream()
                        .map(name -> new Entry(
                                name,
                                measures.stream()
                                        .map(measure -> new Bar(measure.overall(table, name), List.of()))
                                        .toList()))
                        .toList());
    }

    /** The overall charts, and then each scene's. */
    public static List<BarChart> allOf(SuiteResult suite) {
        return Stream.concat(
                        suite.byTable().stream().map(BarChart::overall),
                        suite.scenes().stream().map(scene -> ofScene(suite, scene)))
                .filter(chart -> !chart.entries().isEmpty())
                .toList();
    }

    /** A whole SVG document, with no script, style sheet or link. */
    public String svg(ChartStyle style) {
        return SVG.execute(BarChartLayout.of(this, style));
    }

    /** At two widths. A report has no script, so its style sheet shows the one that fits. */
    public String html(ChartStyle style) {
        String both = "<div class=\"bar-chart wide\">" + svg(style.withWidth(WIDE_PIXELS))
                + "</div><div class=\"bar-chart narrow\">" + svg(style.withWidth(NARROW_PIXELS)) + "</div>";
        // HTML needs no namespace, and without it a report holds no address at all.
        return both.replaceAll(" xmlns=\"[^\"]*\"", "");
    }

    private static BarChart ofGroups(StudyResult study, String scene) {
        List<Measure> measures = Measure.headline(study.method().low());
        return new BarChart(
                study.title(),
                scene,
                "A bar is "
                        + (study.groups().stream().allMatch(group -> group.pool() != null)
                                ? "the pooled frames"
                                : "the geometric mean")
                        + ", and its whisker spans the single runs.",
                measures,
                study.groups().stream()
                        .map(group -> new Entry(
                                group.name(),
                                measures.stream()
                                        .map(measure -> bar(group, measure))
                                        .toList()))
                        .toList());
    }

    private static Bar bar(RunGroup group, Measure measure) {
        return new Bar(
                group.pool() == null
                        ? group.mean(measure.figure(), measure.low())
                        : measure.of(group.pooled().trimmed()),
                Arrays.stream(group.figures(measure.figure(), measure.low()))
                        .boxed()
                        .toList());
    }
}
