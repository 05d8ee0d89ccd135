package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.analysis.Phrases.percent;
import static dev.frametail.analysis.Phrases.plain;
import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Block.Section.Kind.PART;
import static dev.frametail.report.document.Span.Kind.PLAIN;

import dev.frametail.analysis.Method;
import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.StudyResult;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.report.Measure;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Facts;
import dev.frametail.report.document.Block.Facts.Fact;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Document;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/** Configurations over scenes. A suite with a third label has its overall tables and matrices once for each value. */
public final class SuiteSection {
    private static final int MOST_WARNINGS = 12;

    private SuiteSection() {}

    /** Each scene, and the overall figures last, where a terminal leaves them in view. */
    public static Document text(SuiteResult suite) {
        return Document.of(
                Paragraph.of((suite.title().isBlank() ? "" : suite.title() + ": ") + extent(suite)),
                Section.of(suite.scenes().stream().map(scene -> CARD.of("", scene, scene(suite, scene)))),
                PART.of("", "Warnings", warnings(suite).list(MOST_WARNINGS)),
                PART.of("", "Method", method(suite.method())),
                Section.of(suite.byTable().stream().map(SuiteSection::overall)),
                Bullets.of(suite.notes().stream()));
    }

    /** Each table has a matrix for each of its figures, whose rows are its scenes in order. */
    public static Document page(SuiteResult suite) {
        return Document.of(
                notes(suite),
                warnings(suite).folded(MOST_WARNINGS),
                Section.of(suite.byTable().stream().flatMap(table -> Stream.of(overall(table), matrices(table)))));
    }

    /**
     * The same for one table, with more to say of each cell.
     *
     * @param cellNote is given a scene and a configuration
     * @param more further matrices
     */
    public static Document page(SuiteResult table, BinaryOperator<String> cellNote, List<Table> more) {
        return Document.of(
                notes(table), warnings(table).folded(MOST_WARNINGS), overall(table), matrices(table, cellNote, more));
    }

    /** One scene's verdicts on one candidate, or on the first if the scene lacks that one. */
    public static Document scenePage(StudyResult scene, String candidate) {
        return Document.of(
                scene.comparisons().stream()
                        .min(Comparator.comparing(
                                comparison -> !comparison.candidate().equals(candidate)))
                        .map(comparison -> ComparisonSection.of(comparison, scene.method()))
                        .orElse(new Paragraph(
                                "note comparison",
                                PLAIN.of("In this scene there is nothing to compare with the baseline."))),
                WarningsSection.of(scene).folded(Integer.MAX_VALUE),
                Section.of(scene.groups().stream().map(StudyDocuments::returning)));
    }

    static String extent(SuiteResult suite) {
        return counted(suite.scenes().size(), "scene") + " × "
                + counted(suite.configurations().size(), "configuration") + ", " + counted(suite.runCount(), "run")
                + ". Changes are against " + suite.baseline() + ".";
    }

    static Block notes(SuiteResult suite) {
        return GROUP.of(
                "notes", "", suite.notes().stream().map(Paragraph::notice).toList());
    }

    public static Block method(Method method) {
        return Bullets.of(Stream.of(
                "Figures leave out the first " + plain(method.skipSeconds()) + " s of each scene. "
                        + SpecSection.lows(method.low()),
                ComparisonSection.judging(method),
                "Overall, each scene weighs the same. That figure speaks of these scenes, not of games at large."));
    }

    static WarningsSection warnings(SuiteResult suite) {
        WarningsSection warnings = new WarningsSection();
        for (String scene : suite.scenes()) {
            suite.resultOf(scene)
                    .comparisons()
                    .forEach(one -> warnings.add(scene + " / " + one.candidate(), one.warnings()));
        }
        for (String scene : suite.scenes()) {
            for (RunGroup group : suite.resultOf(scene).groups()) {
                if (!group.returningSpikes().isEmpty()) {
                    warnings.add(scene + " / " + group.name(), "returning-spike", RunSection.returningSpikes(group));
                }
            }
        }
        suite.scenes().forEach(scene -> warnings.add(scene, suite.resultOf(scene)));
        return warnings;
    }

    /** Each configuration against the baseline, over the scenes that those two share. */
    static Block overall(SuiteResult table) {
        String heading = "Overall" + at(table) + ": the geometric mean of ";
        if (table.overall().comparisons().isEmpty()) {
            List<Fact> means = measures(table).stream()
                    .flatMap(measure -> Stream.ofNullable(measure.overall(table, table.baseline()))
                            .map(mean -> new Fact(measure.name(), number(mean), "FPS")))
                    .toList();
            return CARD.of(
                    "overall", heading + counted(table.overall().scenes().size(), "scene"), new Facts("facts", means));
        }
        Function<String, String> shared = name -> counted(
                table.overall().sharedScenes().getOrDefault(name, List.of()).size(), "scene");
        List<String> extents = table.overall().comparisons().keySet().stream()
                .map(shared)
                .distinct()
                .toList();
        return CARD.of(
                "overall",
                heading
                        + (extents.size() == 1
                                ? extents.get(0)
                                : "the scenes that each shares with " + table.baseline()),
                measures(table).stream()
                        .map(measure -> ComparisonSection.table(
                                "",
                                List.of(measure.label(), table.baseline(), "Candidate"),
                                table.configurations().stream()
                                        .flatMap(name -> table
                                                .overallDifference(name, measure.figure())
                                                .map(difference -> ComparisonSection.row(
                                                        Cell.of(name, extents.size() == 1 ? "" : shared.apply(name)),
                                                        difference))
                                                .stream())))
                        .toList());
    }

    static Block matrices(SuiteResult table) {
        return matrices(table, (scene, configuration) -> "", List.of());
    }

    private static Block matrices(SuiteResult table, BinaryOperator<String> cellNote, List<Table> more) {
        return CARD.of(
                "matrices",
                "Scene by scene" + at(table) + (more.isEmpty() ? ", in FPS" : ""),
                Stream.concat(
                                measures(table).stream()
                                        .map(measure -> new Table(
                                                "matrix",
                                                measure.name(),
                                                "lr",
                                                Stream.concat(Stream.of("Scene"), table.configurations().stream())
                                                        .toList(),
                                                table.scenes().stream()
                                                        .map(scene -> RunSection.row(
                                                                scene,
                                                                table.configurations(),
                                                                name -> cell(table, scene, name, measure)
                                                                        .noting(cellNote.apply(scene, name))))
                                                        .toList())),
                                more.stream())
                        .toList());
    }

    private static Block scene(SuiteResult suite, String scene) {
        List<Measure> measures = measures(suite);
        return new Table(
                "",
                "",
                "lr",
                Stream.concat(Stream.of("FPS"), measures.stream().map(Measure::name))
                        .toList(),
                suite.resultOf(scene).groups().stream()
                        .map(group -> RunSection.row(
                                group.name() + ", " + counted(group.runs().size(), "run"),
                                measures,
                                measure -> cell(suite, scene, group.name(), measure)))
                        .toList());
    }

    /** The figure that the change beside it was computed from. */
    private static Cell cell(SuiteResult suite, String scene, String configuration, Measure measure) {
        RunGroup group = suite.cell(scene, configuration).orElse(null);
        if (group == null) {
            return Cell.lacking("no logs");
        }
        Double mean = group.mean(measure.figure(), measure.low());
        if (mean == null) {
            return Cell.lacking("too few frames");
        }
        return suite.difference(scene, configuration, measure.figure())
                .map(difference -> Cell.of(
                                number(mean),
                                (difference.changePercent() == null ? "" : percent(difference.changePercent()) + " ")
                                        + Phrases.outcome(difference))
                        .toned(difference.verdict()))
                .orElse(Cell.of(number(mean)));
    }

    private static List<Measure> measures(SuiteResult suite) {
        return Measure.headline(suite.method().low());
    }

    private static String at(SuiteResult table) {
        return table.table().isEmpty() ? "" : " at " + table.table();
    }
}
