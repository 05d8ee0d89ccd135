package dev.frametail.report.sections;

import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.DETAIL;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Block.Section.Kind.PART;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.StudyResult;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.recording.Recording;
import dev.frametail.report.DiagnosedLog;
import dev.frametail.report.chart.Axis;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.chart.Chart;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.chart.Detail;
import dev.frametail.report.chart.FrameChart;
import dev.frametail.report.chart.Plots;
import dev.frametail.report.chart.RunCharts;
import dev.frametail.report.chart.RunOverlay;
import dev.frametail.report.chart.Trace;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Picture;
import dev.frametail.report.document.Document;
import dev.frametail.report.render.Post;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** A study, or logs that were only diagnosed, as a file with charts. */
public final class Reports {
    /** What the lab once stored in place of an empty title. */
    private static final String UNTITLED = "Untitled study";

    private static final String TOOLS = "What other tools would print";

    private Reports() {}

    /** Runs that need not be alike, so each has a scale of its own. Without charts it is for a terminal. */
    public static Document diagnoses(List<Recording> recordings, List<DiagnosedLog> logs, boolean withCharts) {
        Detail detail = Detail.forRuns(logs.size());
        List<Block> cards = new ArrayList<>();
        for (int index = 0; index < logs.size(); index++) {
            Recording recording = recordings.get(index);
            DiagnosedLog log = logs.get(index);
            RunCharts charts = withCharts ? RunCharts.alone(recording, log.diagnosis(), detail) : RunCharts.NONE;
            cards.add(CARD.of(
                    "run",
                    withCharts && logs.size() == 1 ? "" : recording.name(),
                    DiagnosisSection.whole(log, recording.warnings(), charts),
                    withCharts
                            ? RunSection.reading(
                                    recording.format(),
                                    recording.reading(),
                                    recording.frames().rejected())
                            : Block.NONE));
        }
        return new Document(
                logs.size() == 1 ? recordings.get(0).name() : "Diagnoses of " + logs.size() + " runs", cards);
    }

    /** Each run's raw frames are diagnosed here, once, and only the words and charts are kept. */
    public static Document study(Analysis analysis) {
        StudyResult study = analysis.result();
        List<RunSummary> runs = study.runs();
        if (runs.size() == 1) {
            return oneLog(study, runs.get(0), analysis.recording(runs.get(0)));
        }
        long frames = study.groups().stream()
                .mapToLong(group -> group.pooled().trimmed().frames())
                .sum();
        WarningsSection warnings = WarningsSection.of(study);
        return new Document(
                titleOr("Frame-time report", study),
                List.of(
                        Paragraph.note(counted(study.groups().size(), "group") + " · " + counted(runs.size(), "run")
                                + " · " + counted(frames, "pooled frame")
                                + ". Figures are of trimmed frames, stutter included, unless a table says otherwise. "
                                + SpecSection.lows(study.method().low())),
                        warnings.notice(),
                        PART.of("verdicts", "Is the difference real?", verdicts(analysis)),
                        PART.of(
                                "figures",
                                "Average and lows",
                                CARD.of(
                                        "flush",
                                        "",
                                        new Picture(BarChart.of(study).html(ChartStyle.DEFAULT))),
                                frames == 0 ? Block.NONE : shape(Plots.of(analysis))),
                        warnings.part(),
                        PART.of("runs", "Runs", runs(analysis)),
                        spec(study)));
    }

    private static Block verdicts(Analysis analysis) {
        StudyResult study = analysis.result();
        Block plots = Block.Section.of(bothRuns(analysis).stream()
                .map(each -> GROUP.of(
                        "timeline", each.caption(), new Picture(each.chart().html()))));
        return Block.Section.of(
                study.comparisons().stream().map(each -> ComparisonSection.of(each, study.method(), plots)));
    }

    /** For one run against one, the frame times of each on one scale. Otherwise none. */
    static List<Post.Captioned> bothRuns(Analysis analysis) {
        List<RunGroup> groups = analysis.result().groups();
        if (groups.size() != 2 || groups.stream().anyMatch(group -> group.runs().size() != 1)) {
            return List.of();
        }
        Detail detail = Detail.forRuns(2);
        List<Recording> runs =
                analysis.result().runs().stream().map(analysis::recording).toList();
        List<Trace> traces =
                runs.stream().map(run -> RunCharts.wholeTrace(run, detail)).toList();
        Axis shared = FrameChart.axis(traces.stream());
        List<Post.Captioned> charts = new ArrayList<>();
        for (int side = 0; side < runs.size(); side++) {
            Recording run = runs.get(side);
            Chart chart = RunCharts.of(run, Diagnosis.of(run), traces.get(side), shared, detail)
                    .timeline();
            if (chart != null) {
                charts.add(new Post.Captioned(groups.get(side).name() + ": " + run.name(), chart));
            }
        }
        return charts;
    }

    /** What the log's page shows, and then how a study would trim it. */
    private static Document oneLog(StudyResult study, RunSummary run, Recording recording) {
        DiagnosedLog log = DiagnosedLog.of(recording, run.raw());
        Low low = study.method().low();
        return new Document(
                titleOr(run.name(), study),
                List.of(
                        CARD.of(
                                "run",
                                "",
                                DiagnosisSection.whole(
                                        log,
                                        recording.warnings(),
                                        RunCharts.alone(recording, log.diagnosis(), Detail.forRuns(1))),
                                RunSection.reading(run)),
                        PART.of(
                                "figures",
                                "Every figure",
                                CARD.of(
                                        "",
                                        "",
                                        StudyDocuments.wholeLog(run, low),
                                        Paragraph.note(SpecSection.lows(low)),
                                        DETAIL.of(
                                                "",
                                                "Trimmed, as for a comparison",
                                                RunSection.stages(run.stages(), low),
                                                WarningsSection.of(study).list(Integer.MAX_VALUE)),
                                        DETAIL.of("", TOOLS, RunSection.otherTools(run)))),
                        spec(study)));
    }

    static String titleOr(String other, StudyResult study) {
        return study.title().isBlank() || study.title().equals(UNTITLED) ? other : study.title();
    }

    private static Block spec(StudyResult study) {
        return PART.of(
                "test-spec",
                "Test spec",
                CARD.of("", "", SpecSection.of(study)),
                Paragraph.note(
                        "Given this report's zip, 'frametail analyze' recomputes every figure from the untouched logs."));
    }

    private static Block shape(Plots plots) {
        return GROUP.of(
                "pair",
                "",
                CARD.of(
                        "curves",
                        "Percentiles",
                        new Picture(Chart.percentiles(plots).html()),
                        Paragraph.note("Lower is better. The slowest frames are stretched out to the right.")),
                CARD.of(
                        "histogram",
                        "Histogram",
                        new Picture(Chart.histogram(plots).html()),
                        Paragraph.note("Both scales are logarithmic, so that a single slow frame shows.")));
    }

    private static List<Block> runs(Analysis analysis) {
        StudyResult study = analysis.result();
        Low low = study.method().low();
        Detail detail = Detail.forRuns(study.runs().size());

        IdentityHashMap<RunSummary, Trace> traces = new IdentityHashMap<>();
        study.runs().forEach(run -> traces.put(run, FrameChart.trace(analysis.recording(run), run.trim(), detail)));
        Axis shared = FrameChart.axis(traces.values().stream());
        List<Block> blocks = new ArrayList<>(
                List.of(
                        Paragraph.note(
                                "Raw is every frame of a log, trimmed is the scene after its warm-up, and cleaned is that without outliers. In the plots, which share one"
                                        + " logarithmic scale, trimmed-off time is shaded, outliers are dots, and spikes are marked by cause.")));
        for (RunGroup group : study.groups()) {
            blocks.add(CARD.of(
                    "group",
                    group.name(),
                    RunSection.runs(group.runs().stream(), group.pooled(), low),
                    group.pooledRuns().size() < 2 ? Block.NONE : overlay("The runs over each other", group, analysis),
                    DETAIL.of("", "The three stages, pooled", RunSection.stages(group.pooled(), low))));
            for (RunSummary run : group.runs()) {
                Recording recording = analysis.recording(run);
                DiagnosedLog log = DiagnosedLog.of(recording, run.raw());
                RunCharts charts = RunCharts.of(
                        recording, log.diagnosis(), Objects.requireNonNull(traces.remove(run)), shared, detail);
                blocks.add(CARD.of(
                        "run",
                        group.name() + " / " + RunSection.name(run),
                        DiagnosisSection.brief(log, charts, detail),
                        RunSection.validation(run),
                        DETAIL.of(
                                "",
                                "The three stages, and how the log was read",
                                RunSection.stages(run.stages(), low),
                                RunSection.cleaning(run),
                                RunSection.reading(run)),
                        DETAIL.of("", TOOLS, RunSection.otherTools(run))));
            }
        }
        return blocks;
    }

    static Block overlay(String heading, RunGroup group, Analysis analysis) {
        return GROUP.of(
                "overlay",
                heading,
                new Picture(RunOverlay.of(group, analysis).html()),
                StudyDocuments.returning(group));
    }
}
