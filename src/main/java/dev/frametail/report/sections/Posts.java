package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Span.Kind.PLAIN;
import static java.util.stream.Collectors.joining;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.StudyResult;
import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.report.DiagnosedLog;
import dev.frametail.report.Measure;
import dev.frametail.report.chart.Chart;
import dev.frametail.report.chart.Detail;
import dev.frametail.report.chart.Plots;
import dev.frametail.report.chart.RunCharts;
import dev.frametail.report.document.Block.Facts.Fact;
import dev.frametail.report.document.Span;
import dev.frametail.report.render.Post;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The least that answers the question, for someone who will not open the page. */
public final class Posts {
    private static final int MOST_CAUTIONS = 2;
    private static final List<Condition> SETUP = List.of(
            Condition.APPLICATION,
            Condition.CPU,
            Condition.GPU,
            Condition.RAM,
            Condition.OS,
            Condition.DRIVER,
            Condition.RESOLUTION,
            Condition.PRESET);

    private Posts() {}

    /** Of the whole run, as its page shows it. */
    public static Post of(String title, Recording run, Map<String, String> conditions) {
        DiagnosedLog log = DiagnosedLog.of(run);
        Chart timeline =
                RunCharts.alone(run, log.diagnosis(), Detail.forRuns(1)).timeline();
        return new Post(
                title,
                DiagnosisSection.answer(log.diagnosis()),
                cautions(DiagnosisSection.unsaid(run.warnings(), log.diagnosis())),
                DiagnosisSection.mainFigures(log),
                Stream.ofNullable(timeline)
                        .map(chart -> new Post.Captioned("", chart))
                        .toList(),
                setup(List.of(conditions)));
    }

    public static Post of(Analysis analysis) {
        StudyResult study = analysis.result();
        List<RunSummary> runs = study.runs();
        if (runs.size() == 1) {
            return of(
                    Reports.titleOr(runs.get(0).name(), study),
                    analysis.recording(runs.get(0)),
                    runs.get(0).conditions());
        }
        List<Measure> measures = Measure.headline(study.method().low());
        List<Comparison> comparisons = study.comparisons();
        List<Span> answer = new ArrayList<>();
        List<Fact> figures = new ArrayList<>();
        if (comparisons.size() == 1) {
            Comparison only = comparisons.get(0);
            answer.add(PLAIN.of(only.candidate() + " against " + only.baseline() + ":"));
            if (!ComparisonSection.isProvisional(only)) {
                measures.forEach(measure -> answer.add(PLAIN.of(verdict(measure, only) + ".")));
            }
            answer.addAll(ComparisonSection.sentences(only));
            measures.forEach(measure ->
                    figures.add(new Fact(measure.name(), ComparisonSection.values(only.of(measure.figure())), "FPS")));
        } else if (!comparisons.isEmpty()) {
            answer.add(PLAIN.of(counted(comparisons.size(), "group") + " against "
                    + comparisons.get(0).baseline() + ":"));
            comparisons.forEach(each -> answer.add(PLAIN.of(each.candidate() + ". " + verdict(measures.get(0), each)
                    + ". " + verdict(measures.get(measures.size() - 1), each) + ".")));
        } else {
            answer.add(PLAIN.of(counted(runs.size(), "run") + ", pooled and trimmed."));
            for (RunGroup group : study.groups()) {
                measures.forEach(measure -> {
                    Double fps = measure.of(group.pooled().trimmed());
                    figures.add(new Fact(measure.name(), fps == null ? "-" : number(fps), "FPS"));
                });
            }
        }
        List<Post.Captioned> charts = new ArrayList<>(Reports.bothRuns(analysis));
        if (charts.isEmpty()
                && study.groups().stream()
                        .anyMatch(group -> group.pooled().trimmed().frames() > 0)) {
            charts.add(new Post.Captioned(
                    "Frame time at each percentile; lower is better", Chart.percentiles(Plots.of(analysis))));
        }
        return new Post(
                Reports.titleOr("Frame-time comparison", study),
                answer,
                cautions(study),
                figures,
                charts,
                setup(runs.stream().map(RunSummary::conditions).toList()));
    }

    private static String verdict(Measure measure, Comparison comparison) {
        Difference difference = comparison.of(measure.figure());
        return measure.name() + ": " + Phrases.outcome(difference)
                + (difference.changePercent() == null ? "" : ", " + Phrases.change(difference));
    }

    /** A run's own warning would mislead without its run, so those are only counted. */
    private static List<String> cautions(StudyResult study) {
        long warned =
                study.runs().stream().filter(run -> !run.warnings().isEmpty()).count();
        return cautions(Stream.concat(
                study.comparisons().stream()
                        .flatMap(each -> each.warnings().stream())
                        .map(Warning::message),
                Stream.of("The report has warnings on " + counted(warned, "run") + ".")
                        .filter(words -> warned > 0)));
    }

    private static List<String> cautions(Stream<String> messages) {
        List<String> all = messages.distinct().toList();
        return all.size() <= MOST_CAUTIONS
                ? all
                : List.of(all.get(0), "The report has " + counted(all.size() - 1L, "more warning") + ".");
    }

    /** Where runs differ, it names each of their values. */
    private static String setup(List<Map<String, String>> runs) {
        return SETUP.stream()
                .map(condition -> runs.stream()
                        .flatMap(conditions -> Stream.ofNullable(conditions.get(condition.key())))
                        .distinct()
                        .map(value -> (condition == Condition.DRIVER ? "driver " : "") + value)
                        .collect(joining(" / ")))
                .filter(values -> !values.isBlank())
                .collect(joining(" · "));
    }
}
