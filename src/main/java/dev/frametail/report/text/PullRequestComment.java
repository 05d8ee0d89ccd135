package dev.frametail.report.text;

import static dev.frametail.report.text.Page.code;
import static java.util.Objects.requireNonNull;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.change.Changes;
import dev.frametail.analysis.change.NewSpike;
import dev.frametail.analysis.gate.Gate;
import dev.frametail.analysis.gate.GateCheck;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Warning;
import dev.frametail.report.Wording;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A comparison of two groups in short, on a Markdown page: pass or fail first, then what a reviewer needs to act. */
public final class PullRequestComment {
    private static final int MOST_SPIKES = 3;

    private final Analysis findings;
    private final Comparison comparison;
    private final Low low;
    private final Gate gate;
    private final List<GateCheck> checks;
    private final Page page;

    public PullRequestComment(Analysis findings, Gate gate, List<GateCheck> checks, Page page) {
        this.findings = findings;
        this.comparison = findings.result().comparisons().get(0);
        this.low = findings.result().method().low();
        this.gate = gate;
        this.checks = checks;
        this.page = page;
    }

    /** The links are to the pages of those runs that are on a server. */
    public void write(List<URI> baselineLinks, List<URI> candidateLinks) {
        page.heading("Frametail: " + outcome());
        list(checks.stream()
                .sorted(Comparator.comparing(GateCheck::result).reversed())
                .map(PullRequestComment::check));
        figures();
        Wording.hiddenStutter(comparison).ifPresent(page::paragraph);
        newSpikes();
        page.markup("**Runs**");
        list(Stream.of(
                runs("Baseline", findings.result().groups().get(0), baselineLinks),
                runs("Candidate", findings.result().groups().get(1), candidateLinks)));
        warnings();
    }

    private String outcome() {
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

    private static String check(GateCheck check) {
        String name = code(check.name());
        return switch (check.result()) {
            case FAIL -> "**Fails:** " + name + " " + check.reason() + ".";
            case UNDECIDED -> "**Undecided** on " + name + ": " + check.reason() + ".";
            case PASS -> "Passes: " + name + " " + check.reason() + ".";
        };
    }

    private void figures() {
        Set<Figure> shown = EnumSet.of(Figure.AVERAGE_FPS, Figure.LOW_1_FPS, Figure.WORST_MS);
        shown.addAll(gate.figures());
        shown.remove(Figure.STUTTER);
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("", "Baseline", "Candidate", "Change (95% interval)", "Verdict"));
        rows.add(row("Stutter: FPS of the slowest 1%", comparison.stutter()));
        if (low == Low.MEAN_OF_SLOWEST) {
            shown.remove(Figure.LOW_1_FPS);
        }
        for (Figure figure : shown) {
            boolean isLow = figure == Figure.LOW_1_FPS || figure == Figure.LOW_01_FPS;
            String label = figure.label() + (isLow ? " (" + low + ")" : "");
            rows.add(row(label, requireNonNull(comparison.figures().get(figure))));
        }
        page.table("lrrrl", rows);
    }

    private List<String> row(String label, Difference difference) {
        return List.of(
                label,
                Wording.side(difference.baseline()),
                Wording.side(difference.candidate()),
                Wording.change(difference),
                Wording.outcome(difference));
    }

    /** Those that recur come first, because one in a single run may be the machine's. */
    private void newSpikes() {
        List<NewSpike> spikes = Optional.ofNullable(comparison.changes())
                .map(Changes::newSpikes)
                .orElse(List.of());
        if (!spikes.isEmpty()) {
            page.markup("**The worst new spikes**");
            list(spikes.stream()
                    .sorted(Comparator.comparing(NewSpike::recurs).reversed())
                    .limit(MOST_SPIKES)
                    .map(PullRequestComment::spike));
        }
    }

    private static String spike(NewSpike found) {
        Spike spike = found.spike();
        String cause = (spike.certain() || spike.cause() == Cause.UNKNOWN ? "" : "probably ")
                + spike.cause().label().toLowerCase(Locale.ROOT);
        return String.format(
                Locale.ROOT,
                "%,.0f ms at %,.1f s, in %d of %d runs. Cause: %s%s.",
                spike.ms(),
                spike.atSeconds(),
                found.inRuns(),
                found.ofRuns(),
                cause,
                spike.script() == null ? "" : ", " + code(spike.script()));
    }

    private static String runs(String side, RunGroup group, List<URI> links) {
        int runs = group.runs().size();
        return side + (group.name().equals(side) ? "" : " " + code(group.name())) + ", " + runs
                + (runs == 1 ? " run" : " runs")
                + (links.isEmpty() ? "" : ":")
                + IntStream.range(0, links.size())
                        .mapToObj(index -> " [" + (index + 1) + "](<" + links.get(index) + ">)")
                        .collect(Collectors.joining());
    }

    private void warnings() {
        List<String> lines = Stream.concat(
                        warnings("Baseline", findings.result().groups().get(0)),
                        warnings("Candidate", findings.result().groups().get(1)))
                .toList();
        if (!lines.isEmpty()) {
            page.markup("<details><summary>Warnings: " + lines.size() + "</summary>");
            list(lines.stream());
            page.markup("</details>");
        }
    }

    /** The first of each kind, with how many there are. A message can quote a log. */
    private static Stream<String> warnings(String side, RunGroup group) {
        Map<Warning.Code, List<Warning>> kinds = Stream.concat(
                        group.warnings().stream(), group.runs().stream().flatMap(run -> run.warnings().stream()))
                .collect(Collectors.groupingBy(
                        Warning::code, () -> new EnumMap<>(Warning.Code.class), Collectors.toList()));
        return kinds.values().stream()
                .map(same -> side + ", " + same.get(0).code() + (same.size() > 1 ? ", first of " + same.size() : "")
                        + ": " + code(same.get(0).message()));
    }

    private void list(Stream<String> items) {
        String lines = items.map(item -> "- " + item).collect(Collectors.joining("\n"));
        if (!lines.isEmpty()) {
            page.markup(lines);
        }
    }
}
