package dev.frametail.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.frametail.analysis.Findings;
import dev.frametail.analysis.GroupResult;
import dev.frametail.analysis.RunResult;
import dev.frametail.analysis.Stages;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.gate.Check;
import dev.frametail.gate.Gate;
import dev.frametail.gate.GatedRun;
import dev.frametail.report.FindingsView;
import dev.frametail.report.SuiteFindings;
import dev.frametail.report.bundle.RunSheet;
import dev.frametail.report.html.BarChart;
import dev.frametail.report.text.FindingsText;
import dev.frametail.report.text.Page;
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
            List<FindingsView.Run> runs,
            Stages pooled,
            @Nullable FindingsView study,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Check> checks) {}

    @Override
    public Integer call() throws IOException {
        Gate gate = budgets.gate(List.of());
        Inputs logs = new Inputs(reading, command.commandLine().getErr(), reports.includeLogs(), reports.channels());
        StudyPlan plan = rules.over(logs.study(files, validation));
        Findings findings = Findings.of(plan.load(logs::recording));
        List<Check> checks = check(gate, findings);
        charts.write(() -> List.of(BarChart.of(findings, SuiteFindings.HEADLINE)), charts.style(plan.configurations()));
        reports.write(plan, findings, logs);
        output.print(
                command.commandLine().getOut(), () -> json(findings, checks), () -> RunSheet.of(findings), page -> {
                    new FindingsText(findings, page).analysis(otherTools);
                    pointToExplain(findings, page);
                });
        return ExitStatus.of(checks, command.commandLine().getErr());
    }

    /** In a report of several groups, each must keep the budgets. */
    private static List<Check> check(Gate gate, Findings findings) {
        return findings.groups().stream()
                .flatMap(group -> gate
                        .checkBudgets(
                                GatedRun.allOf(group), findings.study().method().low())
                        .stream()
                        .map(check -> findings.groups().size() > 1 ? check.in(group.name()) : check))
                .toList();
    }

    private static void pointToExplain(Findings findings, Page page) {
        List<RunResult> runs = findings.groups().stream()
                .flatMap(group -> group.runs().stream())
                .toList();
        long withSpikes = runs.stream()
                .filter(run -> Diagnosis.hasSpikes(run.recording(), run.stages().raw()))
                .count();
        if (withSpikes > 0) {
            page.paragraph(
                    (runs.size() == 1 ? "This run has" : withSpikes + (withSpikes == 1 ? " run has" : " runs have"))
                            + " spikes. To see what the log says of their causes, run 'frametail explain' on the same files.");
        }
    }

    /** This JSON has no groups, so each run also carries its group's warnings, unless it is the group's only run. */
    private static Json json(Findings findings, List<Check> checks) {
        List<FindingsView.Run> runs = new ArrayList<>();
        for (GroupResult group : findings.groups()) {
            for (RunResult run : group.runs()) {
                runs.add(FindingsView.Run.of(group.runs().size() > 1 ? run.with(group.warnings()) : run));
            }
        }
        return new Json(
                runs, findings.pooled(), findings.groups().size() > 1 ? FindingsView.of(findings) : null, checks);
    }
}
