package dev.frametail.report.html;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.report.SuiteRemark;
import dev.frametail.report.TestSpec;
import dev.frametail.report.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A suite as one HTML file. It is shown each scene while that scene's frames are in memory, and keeps none of them. */
public final class SuiteReport {
    /** For each scene. An overlay takes 25 kB, and a spike that is the game's comes back in every configuration. */
    private static final int MOST_OVERLAYS = 2;

    private final Map<String, TestSpec> specs = new LinkedHashMap<>();
    private final Map<String, List<RunOverlay>> overlays = new LinkedHashMap<>();

    record Model(
            String title,
            String extent,
            String baseline,
            List<String> notes,
            @Nullable InlineChart overall,
            List<Table> overallTables,
            List<Table> matrices,
            List<SceneSection> scenes,
            List<SuiteRemark> remarks,
            List<String> method) {}

    record SceneSection(String name, InlineChart chart, Table runs, List<RunOverlay> overlays, TestSpec spec) {}

    public void add(String scene, Analysis findings) {
        specs.put(scene, TestSpec.of(findings));
        List<RunOverlay> drawn = new ArrayList<>();
        for (RunGroup group : findings.result().groups()) {
            if (drawn.size() < MOST_OVERLAYS && !group.returningSpikes().isEmpty()) {
                drawn.add(RunOverlay.of(findings, group));
            }
        }
        overlays.put(scene, drawn);
    }

    /** The writer is flushed and left open. */
    public void write(SuiteResult suite, ChartStyle style, Writer html) throws IOException {
        boolean hasOverall = !suite.overall().scenes().isEmpty();
        List<Figure> figures = SuiteResult.HEADLINE;
        Model model = new Model(
                suite.title().isBlank() ? "Suite report" : suite.title(),
                Wording.extent(suite),
                suite.baseline(),
                suite.notes(),
                hasOverall ? InlineChart.of(BarChart.overall(suite), style) : null,
                figures.stream().map(figure -> overall(suite, figure)).toList(),
                figures.stream().map(figure -> matrix(suite, figure)).toList(),
                suite.scenes().stream()
                        .map(scene -> section(suite, scene, style))
                        .toList(),
                Stream.concat(SuiteRemark.spikesOf(suite).stream(), SuiteRemark.warningsOf(suite).stream())
                        .toList(),
                Wording.suiteMethod(suite.method()));
        Templates.write(Templates.SUITE, model, html);
    }

    /** Each scene's test spec, one after another. */
    public String specText() {
        return specs.entrySet().stream()
                .map(scene -> new TestSpec(scene.getKey(), scene.getValue().sections()).text())
                .collect(Collectors.joining("\n\n"));
    }

    private SceneSection section(SuiteResult suite, String scene, ChartStyle style) {
        return new SceneSection(
                scene,
                InlineChart.of(BarChart.ofScene(suite, scene), style),
                runs(suite, scene),
                overlays.getOrDefault(scene, List.of()),
                Objects.requireNonNull(specs.get(scene)));
    }

    private static Table overall(SuiteResult suite, Figure figure) {
        List<Table.Row> rows = new ArrayList<>();
        for (String configuration : suite.configurations()) {
            Optional<Difference> difference = suite.overallDifference(configuration, figure);
            rows.add(new Table.Row(
                    configuration,
                    "",
                    List.of(
                            new Table.Cell(
                                    suite.mean(configuration, figure)
                                            .map(Wording::number)
                                            .orElse("–"),
                                    ""),
                            new Table.Cell(difference.map(Wording::change).orElse(""), ""),
                            new Table.Cell(difference.map(Wording::verdict).orElse("baseline"), toneOf(difference)))));
        }
        return new Table(
                figure.label(),
                "overall",
                List.of("Against " + suite.baseline(), "Mean", "Change and 95% interval", "Verdict"),
                rows);
    }

    private static Table matrix(SuiteResult suite, Figure figure) {
        return new Table(
                figure.label(),
                "matrix",
                Stream.concat(Stream.of("Scene"), suite.configurations().stream())
                        .toList(),
                suite.scenes().stream()
                        .map(scene -> new Table.Row(
                                scene,
                                suite.overall().scenes().contains(scene) ? "" : "not counted overall",
                                suite.configurations().stream()
                                        .map(configuration -> cell(suite, scene, configuration, figure))
                                        .toList()))
                        .toList());
    }

    private static Table.Cell cell(SuiteResult suite, String scene, String configuration, Figure figure) {
        Optional<Difference> difference = suite.difference(scene, configuration, figure);
        String change = difference
                .map(Difference::changePercent)
                .map(Wording::percent)
                .map("\n"::concat)
                .orElse("");
        String verdict = difference.map(Wording::outcome).map("\n"::concat).orElse("");
        return suite.cell(scene, configuration)
                .map(group -> Table.figure(
                        figure, group.pooled().trimmed(), suite.method().low()))
                .map(value -> value.tone().isEmpty()
                        ? new Table.Cell(value.text() + change + verdict, toneOf(difference))
                        : value)
                .orElse(new Table.Cell("no logs", "lacking"));
    }

    private static Table runs(SuiteResult suite, String scene) {
        return new Table(
                "Each run, trimmed",
                "each-run",
                Stream.concat(Stream.of("Run"), Table.HEADLINE.stream().map(Figure::label))
                        .toList(),
                suite.resultOf(scene).groups().stream()
                        .flatMap(group -> group.runs().stream())
                        .map(run -> new Table.Row(
                                run.name(),
                                "",
                                Table.HEADLINE.stream()
                                        .map(figure -> Table.figure(
                                                figure,
                                                run.trimmed(),
                                                suite.method().low()))
                                        .toList()))
                        .toList());
    }

    private static String toneOf(Optional<Difference> difference) {
        return difference.map(one -> "words " + one.verdict()).orElse("");
    }
}
