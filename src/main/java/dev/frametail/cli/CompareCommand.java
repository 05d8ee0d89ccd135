package dev.frametail.cli;

import static java.util.Objects.requireNonNullElse;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.StudyResult;
import dev.frametail.analysis.change.Changes;
import dev.frametail.analysis.gate.Gate;
import dev.frametail.analysis.gate.GateCheck;
import dev.frametail.client.RunLink;
import dev.frametail.client.StoredCommit;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Warning;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.export.RunSheet;
import dev.frametail.report.sections.GateSection;
import dev.frametail.report.sections.StudyDocuments;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        description = "Says whether two groups of runs really differ.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class CompareCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--baseline",
            arity = "1..*",
            paramLabel = "FILE",
            description = "The runs before: logs, folders, zips or runs' links.")
    private List<String> baseline = new ArrayList<>();

    @Option(
            names = "--candidate",
            arity = "1..*",
            required = true,
            paramLabel = "FILE",
            description = "The runs after.")
    private List<String> candidate;

    @Option(names = "--baseline-name", paramLabel = "TEXT", description = "What to call the first group.")
    private @Nullable String baselineName;

    @Option(names = "--candidate-name", paramLabel = "TEXT", description = "What to call the second.")
    private String candidateName = "Candidate";

    @ArgGroup(exclusive = false)
    private @Nullable StoredBaselineFlags stored;

    @Mixin
    private GateFlags gating;

    @Mixin
    private SheetOutputFlags output;

    @Mixin
    private ReportFlags reports;

    @Mixin
    private ChartFlags charts;

    @Mixin
    private StudyFlags rules;

    @Mixin
    private ReadFlags reading;

    record Json(
            Map<Figure, Difference> figures,
            Difference stutter,
            List<Warning> warnings,
            List<GateCheck> checks,
            @Nullable Changes changes,
            List<RunGroup> groups) {}

    private record Baseline(String name, List<String> runs) {}

    @Override
    public Integer call() throws IOException {
        Gate gate = gating.gate();
        Baseline before = baseline();
        Inputs logs = new Inputs(reading, command.commandLine().getErr(), reports.includeLogs(), Channel.ALL);
        StudyPlan plan = rules.plan(List.of(
                new StudyPlan.Group(
                        requireNonNullElse(baselineName, before.name()), Map.of(), logs.runs(before.runs())),
                new StudyPlan.Group(candidateName, Map.of(), logs.runs(candidate))));
        Analysis.Depth depth = output.isCsv() && !reports.isWanted() ? Analysis.Depth.FIGURES : Analysis.Depth.CAUSES;
        Analysis findings = Analysis.of(plan.load(logs::recording), depth);
        List<GateCheck> checks = gate.check(findings.grid());
        charts.write(() -> List.of(BarChart.of(findings.result())), charts.style(plan.configurations()));
        reports.write(plan, findings, logs);
        output.print(
                command.commandLine().getOut(),
                () -> json(findings.result(), checks),
                () -> RunSheet.of(findings.grid()),
                () -> output.isMarkdown()
                        ? GateSection.comment(
                                findings.result(),
                                gate.figures(),
                                checks,
                                linksAmong(before.runs()),
                                linksAmong(candidate))
                        : StudyDocuments.comparison(findings.result()));
        return ExitStatus.of(checks, command.commandLine().getErr());
    }

    private Baseline baseline() {
        if (baseline.isEmpty() == (stored == null)) {
            throw BadInputException.invalid("give either --baseline or --baseline-server");
        }
        if (stored == null) {
            return new Baseline("Baseline", baseline);
        }
        StoredCommit commit =
                stored.find(candidate, reading.keys(), command.commandLine().getErr());
        return new Baseline(
                stored.describe(commit),
                commit.runs().stream().map(RunLink::toString).toList());
    }

    private static List<URI> linksAmong(List<String> runs) {
        return runs.stream()
                .filter(RunLink::isLink)
                .map(link -> URI.create(RunLink.parse(link).toString()))
                .toList();
    }

    private static Json json(StudyResult view, List<GateCheck> checks) {
        Comparison comparison = view.comparisons().get(0);
        return new Json(
                Figure.listed(comparison.figures()),
                comparison.stutter(),
                comparison.warnings(),
                checks,
                comparison.changes(),
                view.groups());
    }
}
