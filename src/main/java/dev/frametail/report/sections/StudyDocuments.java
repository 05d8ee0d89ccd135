package dev.frametail.report.sections;

import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Block.Section.Kind.PART;
import static dev.frametail.report.document.Span.Kind.PLAIN;
import static dev.frametail.report.document.Span.Kind.STRONG;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.StudyResult;
import dev.frametail.report.Measure;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Facts;
import dev.frametail.report.document.Block.Facts.Fact;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Document;
import java.util.ArrayList;
import java.util.List;

/** A study for a terminal and for the lab's page. {@link Reports} has it as a file. */
public final class StudyDocuments {
    private static final int ALL = Integer.MAX_VALUE;

    private StudyDocuments() {}

    /** Each run in full, each group's pool, and any verdicts last, where a terminal leaves them in view. */
    public static Block analysis(Analysis analysis, boolean withOtherTools) {
        StudyResult study = analysis.result();
        Low low = study.method().low();
        List<Block> blocks = new ArrayList<>();
        for (RunGroup group : study.groups()) {
            for (RunSummary run : group.runs()) {
                blocks.add(CARD.of(
                        "run",
                        (study.groups().size() > 1 ? group.name() + ": " : "") + RunSection.name(run),
                        RunSection.reading(run),
                        RunSection.stages(run.stages(), low),
                        RunSection.outliers(run, analysis.recording(run)),
                        new WarningsSection().add("", run.warnings()).list(ALL),
                        RunSection.validation(run),
                        withOtherTools ? RunSection.otherTools(run) : Block.NONE));
            }
            if (group.runs().size() > 1) {
                blocks.add(CARD.of(
                        "group",
                        group.name() + ": " + group.pooledRuns().size() + " pooled",
                        runs(group, low),
                        RunSection.stages(group.pooled(), low),
                        new WarningsSection().add("", study.ownWarnings(group)).list(ALL)));
            }
        }
        blocks.addAll(List.of(comparisons(study), PART.of("", "Method", SpecSection.method(study.method()))));
        return Section.of(blocks.stream());
    }

    /** The verdicts, then each group's runs and the warnings in brief. */
    public static Document comparison(StudyResult study) {
        return Document.of(
                comparisons(study),
                Section.of(study.groups().stream()
                        .map(group -> CARD.of(
                                "group",
                                group.name(),
                                runs(group, study.method().low())))),
                PART.of("", "Warnings", WarningsSection.of(study).list(ALL)),
                PART.of("", "Method", SpecSection.method(study.method())));
    }

    /** The page puts each part beside its controls, and finds it by its role. Groups and runs are in the plan's order. */
    public static Document page(StudyResult study) {
        Low low = study.method().low();
        boolean isOneLog = study.runs().size() == 1;
        List<Block> blocks = new ArrayList<>(List.of(
                study.comparisons().isEmpty() ? loneGroup(study) : comparisons(study),
                WarningsSection.of(study).folded(ALL)));
        for (RunGroup group : study.groups()) {
            blocks.add(GROUP.of(
                    "",
                    "",
                    GROUP.of("pooled", "", RunSection.stages(group.pooled(), low)),
                    returning(group),
                    Section.of(group.runs().stream()
                            .map(run -> GROUP.of(
                                    "run",
                                    "",
                                    GROUP.of("validation", "", RunSection.validation(run)),
                                    GROUP.of(
                                            "every-figure",
                                            "",
                                            RunSection.stages(run.stages(), low),
                                            RunSection.cleaning(run)),
                                    isOneLog ? wholeLog(run, low) : Block.NONE,
                                    RunSection.reading(run),
                                    RunSection.otherTools(run))))));
        }
        return new Document("", blocks);
    }

    static Block wholeLog(RunSummary run, Low low) {
        return RunSection.sideBySide("whole-log", List.of("Whole log"), List.of(run.raw()), low);
    }

    static Block returning(RunGroup group) {
        return group.returningSpikes().isEmpty()
                ? Block.NONE
                : new Paragraph(
                        "notice returning",
                        STRONG.of(group.name() + ":"),
                        PLAIN.of(" " + RunSection.returningSpikes(group)));
    }

    static Block comparisons(StudyResult study) {
        return Section.of(
                study.comparisons().stream().map(comparison -> ComparisonSection.of(comparison, study.method())));
    }

    private static Block runs(RunGroup group, Low low) {
        return Section.of(RunSection.runs(group.runs().stream(), null, low), returning(group));
    }

    private static Block loneGroup(StudyResult study) {
        List<Fact> facts = study.groups().stream()
                .flatMap(group -> Measure.headline(study.method().low()).stream()
                        .map(measure -> new Fact(
                                measure.label(),
                                RunSection.cell(measure, group.pooled().trimmed()),
                                "",
                                List.of())))
                .toList();
        return CARD.of(
                "comparison",
                study.groups().isEmpty() ? "No runs yet" : study.groups().get(0).name(),
                new Facts("facts", facts),
                Paragraph.note(
                        "A verdict takes a second group: add runs made at another setting, or move some of these to a new group."));
    }
}
