package dev.frametail.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.analysis.gate.Gate;
import dev.frametail.analysis.gate.GateCheck;
import dev.frametail.intake.SuiteLayout;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.export.Bundle;
import dev.frametail.report.export.RunSheet;
import dev.frametail.report.sections.SuiteReport;
import dev.frametail.report.sections.SuiteSection;
import java.io.IOException;
import java.nio.file.Path;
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
        name = "suite",
        description = "Compares configurations over several scenes, such as drivers over games.",
        abbreviateSynopsis = true,
        sortOptions = false)
final class SuiteCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "FOLDER",
            description = "A folder or zip with logs two or more folders deep; or a suite's report, to recompute it.")
    private Path folder;

    @Option(
            names = "--layout",
            paramLabel = "LEVELS",
            description =
                    "What each level of folders is, as in configuration/scene or game/resolution/gpu. Default: as the logs tell.")
    private @Nullable String layout;

    @Option(
            names = "--baseline",
            paramLabel = "NAME",
            description =
                    "The configuration that the others are compared with. Default: one called before, stock or the like, else the first by name.")
    private @Nullable String baseline;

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

    record Json(@JsonUnwrapped SuiteResult findings, List<GateCheck> checks) {}

    @Override
    public Integer call() throws IOException {
        Gate gate = gating.gate();
        Inputs logs = new Inputs(reading, command.commandLine().getErr());
        StudyPlan found = rules.over(logs.suite(folder, layout == null ? null : SuiteLayout.named(layout)));
        StudyPlan plan = baseline == null ? found : found.withBaseline(baseline);
        ChartStyle style = charts.style(plan.configurations());
        reports.checkNames(logs::includes);

        SuiteReport report = new SuiteReport();
        SuiteResult suite = SuiteResult.of(plan, (scene, study) -> {
            Analysis findings = Analysis.of(logs.load(study), Analysis.Depth.RETURNING_SPIKES);

            if (reports.isWanted()) {
                report.add(scene, findings);
            }
            return findings;
        });
        List<GateCheck> checks = gate.check(suite);
        reports.write(
                () -> report.document(suite, style),
                zip -> Bundle.write(logs.asRead(plan), suite, report, style, reports.originals(logs), zip));
        charts.write(() -> BarChart.allOf(suite), style);
        output.print(
                command.commandLine().getOut(),
                () -> new Json(suite, checks),
                () -> RunSheet.of(suite),
                () -> SuiteSection.text(suite));
        return ExitStatus.of(checks, command.commandLine().getErr());
    }
}
