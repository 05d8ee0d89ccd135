package dev.frametail.report.sections;

import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Span.Kind.CODE;
import static dev.frametail.report.document.Span.Kind.PLAIN;
import static dev.frametail.report.document.Span.Kind.STRONG;

import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.StudyResult;
import dev.frametail.analysis.change.Changes;
import dev.frametail.analysis.change.NewSpike;
import dev.frametail.analysis.gate.GateCheck;
import dev.frametail.diagnosis.Culprit;
import dev.frametail.report.Measure;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Document;
import dev.frametail.report.document.Span;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison of two groups in short, for a pull request: pass or fail first, then what a reviewer needs to act. */
public final class GateSection {
    private static final int MOST_SPIKES = 3;
    private static final int MOST_WARNINGS = 12;

    private GateSection() {}

    /** The links are to the pages of those runs that are on a server. */
    public static Document comment(
            StudyResult study,
            List<Figure> gated,
            List<GateCheck> checks,
            List<URI> baselineLinks,
            List<URI> candidateLinks) {
        Comparison comparison = study.comparisons().get(0);
        Low low = study.method().low();
        List<Measure> shown = Measure.all(low).stream()
                .filter(measure -> Measure.headline(low).contains(measure)
                        || measure.figure() == Figure.WORST_MS
                        || gated.contains(measure.figure()))
                .toList();
        return Document.of(CARD.of(
                "gate",
                "Frametail: " + outcome(checks),
                newCulprits(comparison.changes()),
                new Bullets(
                        "",
                        checks.stream()
                                .sorted(Comparator.comparing(GateCheck::result).reversed())
                                .map(GateSection::check)
                                .toList()),
                ComparisonSection.headline(comparison),
                ComparisonSection.table(comparison, shown),
                ComparisonSection.doubts(comparison),
                GROUP.of("", "The worst new spikes", newSpikes(comparison.changes())),
                GROUP.of(
                        "",
                        "Runs",
                        new Bullets(
                                "",
                                List.of(
                                        runs(study.groups().get(0), baselineLinks),
                                        runs(study.groups().get(1), candidateLinks)))),
                WarningsSection.of(study).folded(MOST_WARNINGS)));
    }

    private static String outcome(List<GateCheck> checks) {
        if (checks.isEmpty()) {
            return "no gate is set";
        }
        if (!GateCheck.allPass(checks)) {
            return "the gate fails";
        }
        return checks.stream().anyMatch(check -> check.result() == GateCheck.Result.UNDECIDED)
                ? "the gate passes undecided"
                : "the gate passes";
    }

    private static Paragraph check(GateCheck check) {
        Span name = CODE.of(check.name());
        String reason = " " + check.reason() + ".";
        return switch (check.result()) {
            case FAIL -> new Paragraph("", STRONG.of("Fails:"), PLAIN.of(" "), name, PLAIN.of(reason));
            case UNDECIDED -> new Paragraph("", STRONG.of("Undecided"), PLAIN.of(" on "), name, PLAIN.of(":" + reason));
            case PASS -> new Paragraph("", PLAIN.of("Passes: "), name, PLAIN.of(reason));
        };
    }

    /** Only those that recur, as in "new: 150 ms in `packInventory` (save.ts:41)". */
    private static Block newCulprits(@Nullable Changes changes) {
        List<Paragraph> lines = new ArrayList<>();
        Set<String> named = new HashSet<>();
        for (NewSpike found : changes == null ? List.<NewSpike>of() : changes.newSpikes()) {
            String text = found.spike().culprit();
            if (text != null && found.recurs() && lines.size() < MOST_SPIKES && named.add(Culprit.identity(text))) {
                Culprit culprit = Culprit.of(text);
                boolean hasBoth = !culprit.name().isEmpty() && !culprit.place().isEmpty();
                lines.add(new Paragraph(
                        "",
                        PLAIN.of(String.format(
                                Locale.ROOT, "new: %,.0f ms in ", found.spike().ms())),
                        CODE.of(hasBoth ? culprit.name() : text),
                        PLAIN.of(hasBoth ? " (" + culprit.place() + ")" : "")));
            }
        }
        return new Bullets("", lines);
    }

    /** Those that recur come first, because one in a single run may be the machine's. */
    private static Block newSpikes(@Nullable Changes changes) {
        return Bullets.of(Stream.ofNullable(changes)
                .flatMap(found -> found.newSpikes().stream())
                .sorted(Comparator.comparing(NewSpike::recurs).reversed())
                .limit(MOST_SPIKES)
                .map(ComparisonSection::newSpike));
    }

    private static Paragraph runs(RunGroup group, List<URI> links) {
        List<Span> spans = new ArrayList<>(List.of(
                CODE.of(group.name()),
                PLAIN.of(", " + counted(group.runs().size(), "run") + (links.isEmpty() ? "" : ":"))));
        for (int index = 0; index < links.size(); index++) {
            spans.addAll(List.of(PLAIN.of(" "), new Span(PLAIN, Integer.toString(index + 1), links.get(index))));
        }
        return new Paragraph("", spans);
    }
}
