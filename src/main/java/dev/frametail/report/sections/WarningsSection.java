package dev.frametail.report.sections;

import static dev.frametail.report.Wording.count;
import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Block.Section.Kind.ASIDE;
import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.PART;
import static dev.frametail.report.document.Span.Kind.PLAIN;
import static dev.frametail.report.document.Span.Kind.STRONG;
import static dev.frametail.report.document.Span.Kind.TAG;

import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.StudyResult;
import dev.frametail.analysis.Validation;
import dev.frametail.recording.Warning;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Warnings, each said once with all that it is about: hundreds of runs often have the same. */
final class WarningsSection {
    private static final int MOST_NAMED = 3;

    private record Remark(String code, String message) {}

    private final Map<Remark, List<String>> subjects = new LinkedHashMap<>();

    static WarningsSection of(StudyResult study) {
        return new WarningsSection().add("", study);
    }

    /** Without those that stand beside the verdicts. A suite's runs are named by their paths, which tell their groups. */
    WarningsSection add(String scene, StudyResult study) {
        for (RunGroup group : study.groups()) {
            add(scene.isEmpty() ? group.name() : scene + " / " + group.name(), study.ownWarnings(group));
            for (RunSummary run : group.runs()) {
                String name = (scene.isEmpty() && study.groups().size() > 1 ? group.name() + " / " : "") + run.name();
                add(name, run.warnings());
                Validation validation = run.validation();
                if (validation != null && !validation.agrees()) {
                    add(name, "validation", RunSection.validation(validation));
                }
            }
        }
        return this;
    }

    WarningsSection add(String subject, List<Warning> warnings) {
        warnings.forEach(warning -> add(subject, warning.code().toString(), warning.message()));
        return this;
    }

    void add(String subject, String code, String message) {
        subjects.computeIfAbsent(new Remark(code, message), same -> new ArrayList<>())
                .add(subject);
    }

    /** For one that stands beside the verdicts. */
    static Paragraph notice(Warning warning) {
        return new Paragraph("notice", TAG.of(warning.code().toString()), PLAIN.of(" " + warning.message()));
    }

    Block list(int most) {
        List<Paragraph> items = subjects.entrySet().stream()
                .limit(most)
                .map(each -> new Paragraph(
                        "",
                        TAG.of(each.getKey().code()),
                        PLAIN.of(" "),
                        STRONG.of(named(each.getValue())),
                        PLAIN.of((each.getValue().contains("") ? "" : " ")
                                + each.getKey().message())))
                .toList();
        int more = subjects.size() - items.size();
        return Section.of(
                new Bullets("warnings", items),
                Paragraph.note(more == 0 ? "" : "The report has " + count(more) + " more."));
    }

    Block folded(int most) {
        return ASIDE.of("cautions", counted(subjects.size(), "warning") + " to read before you publish", list(most));
    }

    /** For the top of a report, so that nobody quotes a verdict without seeing that it has warnings. */
    Block notice() {
        return Paragraph.notice(
                subjects.isEmpty()
                        ? ""
                        : "The checks raised " + counted(subjects.size(), "warning")
                                + ". Read them before you quote a figure.");
    }

    Block part() {
        return PART.of(
                "checks",
                "Checks",
                CARD.of(
                        "",
                        "",
                        subjects.isEmpty() ? Paragraph.of("No check raised a warning.") : list(Integer.MAX_VALUE)));
    }

    private static String named(List<String> names) {
        String all = names.size() <= MOST_NAMED
                ? String.join(", ", names)
                : names.get(0) + " and " + count(names.size() - 1) + " more";
        return all.isEmpty() ? "" : all + ":";
    }
}
