package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.analysis.Phrases.plain;
import static dev.frametail.report.Wording.count;
import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Block.Section.Kind.DETAIL;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Span.Kind.ADVICE;
import static dev.frametail.report.document.Span.Kind.PLAIN;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.diagnosis.Finding;
import dev.frametail.diagnosis.Key;
import dev.frametail.diagnosis.Latency;
import dev.frametail.diagnosis.Limit;
import dev.frametail.diagnosis.Spike;
import dev.frametail.recording.Mark;
import dev.frametail.recording.PresentMode;
import dev.frametail.recording.Warning;
import dev.frametail.report.DiagnosedLog;
import dev.frametail.report.Measure;
import dev.frametail.report.chart.Detail;
import dev.frametail.report.chart.RunCharts;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Facts;
import dev.frametail.report.document.Block.Facts.Fact;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Picture;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Document;
import dev.frametail.report.document.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why one run stutters. */
public final class DiagnosisSection {
    private static final int UNFOLDED_FINDINGS = 4;

    /** The rate on screen is a main figure only where it differs from the average by more than this. */
    private static final double LEAST_TOLD_SHARE = 0.02;

    private DiagnosisSection() {}

    /** A page puts the warnings, the plots and the spikes, which it gets as data, after the first two blocks. */
    public static Document forPage(DiagnosedLog log, List<Warning> warnings) {
        Diagnosis run = log.diagnosis();
        return Document.of(summary(run), facts(log), findings(run, warnings, UNFOLDED_FINDINGS), more(log));
    }

    /** The answer, the plots that bear it out, and then all the rest. */
    public static Block whole(DiagnosedLog log, List<Warning> warnings, RunCharts charts) {
        Diagnosis run = log.diagnosis();
        return Section.of(
                GROUP.of(
                        "findings-text",
                        "",
                        summary(run),
                        facts(log),
                        Section.of(unsaid(warnings, run).map(Paragraph::notice))),
                new Picture(charts.timelineHtml()),
                new Picture(charts.sensorsHtml()),
                GROUP.of(
                        "further-text",
                        "",
                        findings(run, warnings, charts.timeline() == null ? Integer.MAX_VALUE : UNFOLDED_FINDINGS)),
                spikes(run, Detail.forRuns(1).listedSpikes()),
                more(log),
                DETAIL.of("", "The sensors in figures", sensors(run)));
    }

    /** For one run among several, which repeat each other. */
    static Block brief(DiagnosedLog log, RunCharts charts, Detail detail) {
        Diagnosis run = log.diagnosis();
        return Section.of(
                GROUP.of("findings-text", "", summary(run), facts(log)),
                new Picture(charts.timelineHtml()),
                DETAIL.of(
                        "",
                        "More of the diagnosis",
                        findings(run, List.of(), Integer.MAX_VALUE),
                        new Picture(charts.sensorsHtml()),
                        spikes(run, detail.listedSpikes()),
                        moreFigures(log),
                        scope(log)));
    }

    private static Block summary(Diagnosis run) {
        return new Paragraph("summary", answer(run));
    }

    /** A span for each sentence, but one for all the advice. */
    static List<Span> answer(Diagnosis run) {
        Map<Boolean, List<String>> sentences = Stream.of(run.summary().split("(?<=\\.) "))
                .collect(partitioningBy(sentence -> isAdvice(sentence, run)));
        return Stream.concat(
                        sentences.getOrDefault(false, List.of()).stream().map(sentence -> PLAIN.of(sentence + " ")),
                        Stream.of(ADVICE.of(String.join(" ", sentences.getOrDefault(true, List.of())))))
                .filter(span -> !span.text().isEmpty())
                .toList();
    }

    static Stream<String> unsaid(List<Warning> warnings, Diagnosis run) {
        return warnings.stream()
                .map(Warning::message)
                .filter(message -> !run.summary().contains(message));
    }

    /** What few need, and what the sentences and the bands have said already. */
    private static Block more(DiagnosedLog log) {
        return DETAIL.of("more-figures", "Details of the diagnosis", moreFigures(log), scope(log));
    }

    private static boolean isAdvice(String sentence, Diagnosis run) {
        return run.findings().stream()
                .map(Finding::advice)
                .anyMatch(advice -> advice != null && advice.contains(sentence));
    }

    private static Block scope(DiagnosedLog log) {
        Diagnosis run = log.diagnosis();
        String rows =
                run.frames() == 0 ? "" : counted(run.frames(), run.spikes() == null ? "spot sample" : "frame") + " in ";
        return Paragraph.note("This is of the whole run, untrimmed: " + rows + number(run.durationSeconds())
                + " s, read as " + run.format() + "." + presentMode(run)
                + (log.reachedMarkLimit()
                        ? " A run keeps the scripts of " + Mark.MOST_OF_A_KIND
                                + " long frames, so further spikes may lack their cause."
                        : ""));
    }

    private static String presentMode(Diagnosis run) {
        if (run.presentModes() == null) {
            return "";
        }
        Map.Entry<PresentMode, Double> main =
                run.presentModes().entrySet().iterator().next();
        return " The present mode was \"" + main.getKey() + "\""
                + (main.getValue() < 1 ? " in " + share(main.getValue()) + " of the frames." : ".");
    }

    /** Those that add to the summary and the warnings. */
    private static Block findings(Diagnosis run, List<Warning> warnings, int unfolded) {
        String said = run.summary() + warnings.stream().map(Warning::message).collect(joining(" ", " ", ""));
        List<Paragraph> items = new ArrayList<>();
        List<Paragraph> echoes = new ArrayList<>();
        for (Finding finding : run.findings()) {
            String advice = finding.advice() == null || said.contains(finding.advice()) ? "" : " " + finding.advice();
            String message = said.contains(finding.message()) ? "" : finding.message();
            if (!(message + advice).isEmpty()) {
                // One that only adds a clause to the summary goes last.
                boolean isEcho = advice.isEmpty() && said.contains(message.split(", and ", 2)[0]);
                (isEcho ? echoes : items)
                        .add(new Paragraph(
                                "", PLAIN.of(message), ADVICE.of(message.isEmpty() ? advice.strip() : advice)));
            }
        }
        items.addAll(echoes);
        int shown = items.size() - 1 > unfolded ? unfolded : items.size();
        return Section.of(
                new Bullets("further", items.subList(0, shown)),
                DETAIL.of(
                        "",
                        (items.size() - shown) + " more findings",
                        new Bullets("further", items.subList(shown, items.size()))));
    }

    private static Block facts(DiagnosedLog log) {
        return new Facts("facts", mainFigures(log));
    }

    static List<Fact> mainFigures(DiagnosedLog log) {
        Diagnosis run = log.diagnosis();
        List<Fact> facts = new ArrayList<>();
        if (run.averageFps() != null) {
            facts.add(new Fact("Average", number(run.averageFps()), "FPS"));
            if (run.displayedFps() != null && Math.abs(run.displayedFps() / run.averageFps() - 1) > LEAST_TOLD_SHARE) {
                facts.add(new Fact("On screen", number(run.displayedFps()), "FPS"));
            }
        }
        if (run.spikeCounts() != null && !answer(run).get(0).text().contains("spike")) {
            facts.add(new Fact("Spikes", count(DiagnosedLog.spikeCount(run)), ""));
        }
        if (log.low1Fps() != null) {
            for (Low low : List.of(Low.PERCENTILE, Low.MEAN_OF_SLOWEST)) {
                facts.add(new Fact(new Measure(Figure.LOW_1_FPS, low).name(), number(low.of(log.low1Fps())), "FPS"));
            }
        }
        return facts;
    }

    private static Block moreFigures(DiagnosedLog log) {
        Diagnosis run = log.diagnosis();
        List<Fact> facts = new ArrayList<>();
        for (Latency latency : run.latencies()) {
            String tail = latency.p99Ms() == null ? "" : ", P99 " + number(latency.p99Ms());
            facts.add(new Fact(latency.label(), number(latency.medianMs()), "ms median" + tail));
        }
        if (run.framesPerJoule() != null) {
            facts.add(new Fact("Frames a joule", number(run.framesPerJoule()), "by " + run.powerSensor()));
        }
        addShare(facts, "Uneven", run.unevenShare(), "of the seconds");
        addShare(facts, "Dropped", run.droppedShare(), "of the frames");
        addShare(facts, "Generated", run.generatedShare(), "of the frames");
        addShare(facts, "Animation error", run.animationErrorShare(), "of the frame time");
        if (run.limit() != null && !run.limit().keySet().equals(Set.of(Limit.UNKNOWN))) {
            List<Facts.Share> shares = run.limit().entrySet().stream()
                    .map(limit -> limitShare(run, limit.getKey(), limit.getValue()))
                    .toList();
            String listed = shares.stream().map(part -> part.key().name()).collect(joining("; "));
            facts.add(new Fact("Limit, by share of the frames", Cell.of(listed), "", shares));
        }
        return new Facts("facts", facts);
    }

    /** A limit is certain if it was so for most of its time. */
    private static Facts.Share limitShare(Diagnosis run, Limit limit, double share) {
        double certainSeconds = run.limitSpans().stream()
                .filter(span -> span.limit() == limit)
                .mapToDouble(span -> (span.certain() ? 1 : -1) * (span.endSeconds() - span.startSeconds()))
                .sum();
        Key key = limit.key(certainSeconds > 0);
        return new Facts.Share(new Key(key.name() + ": " + share(share), key.colour(), ""), share);
    }

    private static void addShare(List<Fact> facts, String name, @Nullable Double share, String whole) {
        if (share != null && share > 0) {
            facts.add(new Fact(name, share(share), whole));
        }
    }

    /** Never rounded to none or to all. */
    private static String share(double share) {
        if (share > 0 && share < 0.001) {
            return "<0.1%";
        }
        return share > 0.999 && share < 1 ? ">99.9%" : plain(Math.round(1000 * share) / 10.0) + "%";
    }

    private static Block spikes(Diagnosis run, int most) {
        int all = DiagnosedLog.spikeCount(run);
        return new Table(
                "spike-table",
                all > most ? "The " + most + " longest of " + count(all) + " spikes" : "Spikes",
                "rrrl",
                List.of("At, s", "Spike, ms", "Usual, ms", "Cause", "Evidence"),
                Objects.requireNonNullElse(run.spikes(), List.<Spike>of()).stream()
                        .sorted(Comparator.comparingDouble(Spike::ms).reversed())
                        .limit(most)
                        .sorted(Comparator.comparingInt(Spike::frame))
                        .map(spike -> List.of(
                                Cell.of(number(spike.atSeconds())),
                                Cell.of(number(spike.ms())),
                                Cell.of(number(spike.evidence().usualMs())),
                                new Cell(
                                        spike.key().name(),
                                        "",
                                        Stream.ofNullable(spike.culprit()).toList(),
                                        spike.key()),
                                Cell.of((spike.section() == null ? "" : "In \"" + spike.section() + "\": ")
                                        + spike.evidence().text())))
                        .toList());
    }

    private static Block sensors(Diagnosis run) {
        return new Table(
                "",
                "",
                "lr",
                List.of("Sensor", "Least", "Mean", "Most"),
                run.sensors().stream()
                        .map(sensor -> sensor.unit().isEmpty()
                                ? Stream.of(sensor.label(), "", share(sensor.mean()), "")
                                : Stream.of(
                                        sensor.label() + ", " + sensor.unit(),
                                        number(sensor.min()),
                                        number(sensor.mean()),
                                        number(sensor.max())))
                        .map(cells -> cells.map(Cell::of).toList())
                        .toList());
    }
}
