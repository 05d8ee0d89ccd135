package dev.frametail.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Stages;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.StudyResult;
import dev.frametail.analysis.gate.Gate;
import dev.frametail.analysis.gate.GateCheck;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Document;
import dev.frametail.report.export.RunSheet;
import dev.frametail.report.sections.StudyDocuments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "analyze",
        description = "Prints the figures of each log, and of all pooled.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class AnalyzeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "Logs, folders or zips of logs, or runs' links; or one report's zip or folder, to recompute it.")
    private List<String> files;

    @Option(
            names = "--validation",
            paramLabel = "FILE",
            description = "A run to check against the pool, and not add to it.")
    private List<String> validation = new ArrayList<>();

    @Option(names = "--other-tools", description = "Also show what other tools would print as the lows.")
    private boolean otherTools;

    @Mixin
    private BudgetFlags budgets;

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

    /** {@code study} is there only for a report of several groups, whose runs and pool alone would not be all of it. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Json(
            List<RunSummary> runs,
            Stages pooled,
            @Nullable StudyResult study,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<GateCheck> checks) {}

    @Override
    public Integer call() throws IOException {
        Gate gate = budgets.gate(List.of());
        Inputs logs = new Inputs(reading, command.commandLine().getErr(), reports.includeLogs(), reports.channels());
        StudyPlan plan = rules.over(logs.study(files, validation));
        boolean showsCauses =
                output.isText() || reports.isWanted() || (plan.groups().size() > 1 && !output.isCsv());
        Analysis findings =
                Analysis.of(plan.load(logs::recording), showsCauses ? Analysis.Depth.CAUSES : Analysis.Depth.FIGURES);
        List<GateCheck> checks = check(gate, findings);
        charts.write(() -> List.of(BarChart.of(findings.result())), charts.style(plan.configurations()));
        reports.write(plan, findings, logs);
        output.print(
                command.commandLine().getOut(),
                () -> json(findings, checks),
                () -> RunSheet.of(findings.grid()),
                () -> Document.of(StudyDocuments.analysis(findings, otherTools), pointToExplain(findings)));
        return ExitStatus.of(checks, command.commandLine().getErr());
    }

    /** In a report of several groups, each must keep the budgets. */
    private static List<GateCheck> check(Gate gate, Analysis findings) {
        return findings.result().groups().stream()
                .flatMap(group -> gate
                        .checkBudgets(group, findings.result().method().low())
                        .stream()
                        .map(check -> findings.result().groups().size() > 1 ? check.in(group.name()) : check))
                .toList();
    }

    private static Block pointToExplain(Analysis findings) {
        List<RunSummary> runs = findings.result().runs();
        long withSpikes = runs.stream()
                .filter(run -> Diagnosis.hasSpikes(findings.recording(run), run.raw()))
                .count();
        return withSpikes == 0
                ? Block.NONE
                : Paragraph.of(
                        (runs.size() == 1 ? "This run has" : withSpikes + (withSpikes == 1 ? " run has" : " runs have"))
                                + " spikes. To see what the log says of their causes, run 'frametail explain' on the same files.");
    }

    /** This JSON has no groups, so each run also carries its group's warnings, unless it is the group's only run. */
    private static Json json(Analysis findings, List<GateCheck> checks) {
        List<RunSummary> runs = new ArrayList<>();
        for (RunGroup group : findings.result().groups()) {
            for (RunSummary run : group.runs()) {
                runs.add(group.runs().size() > 1 ? run.with(group.warnings()) : run);
            }
        }
        return new Json(
                runs, findings.pooled(), findings.result().groups().size() > 1 ? findings.result() : null, checks);
    }
}
