package dev.frametail.report.sections;

import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.DETAIL;
import static dev.frametail.report.document.Block.Section.Kind.PART;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.StudyResult;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Picture;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Document;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A suite as a file with charts. It is shown each scene while that scene's frames are in memory, and keeps none of them. */
public final class SuiteReport {
    /** For each scene. An overlay takes 25 kB, and a spike that is the game's comes back in every configuration. */
    private static final int MOST_OVERLAYS = 2;

    private final Map<String, Block> overlays = new LinkedHashMap<>();

    public void add(String scene, Analysis analysis) {
        overlays.put(
                scene,
                Section.of(analysis.result().groups().stream()
                        .filter(group -> !group.returningSpikes().isEmpty())
                        .limit(MOST_OVERLAYS)
                        .map(group -> Reports.overlay(
                                "The runs of " + group.name() + ", over each other", group, analysis))));
    }

    public Document document(SuiteResult suite, ChartStyle style) {
        WarningsSection warnings = SuiteSection.warnings(suite);
        return new Document(
                suite.title().isBlank() ? "Suite report" : suite.title(),
                List.of(
                        Paragraph.note(SuiteSection.extent(suite)),
                        warnings.notice(),
                        SuiteSection.notes(suite),
                        PART.of(
                                "overall",
                                "Overall",
                                suite.byTable().stream()
                                        .map(table -> overall(table, style))
                                        .toList()),
                        PART.of(
                                "matrix",
                                "Matrix",
                                suite.byTable().stream()
                                        .map(SuiteSection::matrices)
                                        .toList()),
                        PART.of(
                                "scenes",
                                "Scenes",
                                suite.scenes().stream()
                                        .map(scene -> scene(suite, scene, style))
                                        .toList()),
                        warnings.part(),
                        PART.of(
                                "",
                                "Method",
                                CARD.of("", "", SuiteSection.method(suite.method())),
                                Paragraph.note(
                                        "Given this report's zip, 'frametail suite' recomputes every figure from the untouched logs."))));
    }

    private static Block overall(SuiteResult table, ChartStyle style) {
        return Section.of(
                CARD.of(
                        "flush",
                        "",
                        new Picture(
                                table.overall().scenes().isEmpty()
                                        ? ""
                                        : BarChart.overall(table).html(style))),
                SuiteSection.overall(table));
    }

    private Block scene(SuiteResult suite, String scene, ChartStyle style) {
        StudyResult study = suite.resultOf(scene);
        return CARD.of(
                "flush",
                "",
                new Picture(BarChart.ofScene(suite, scene).html(style)),
                overlays.getOrDefault(scene, Block.NONE),
                DETAIL.of(
                        "",
                        "Each run of " + scene,
                        RunSection.runs(
                                study.runs().stream(), null, suite.method().low())),
                DETAIL.of("", "Test spec of " + scene, SpecSection.of(study)));
    }
}
