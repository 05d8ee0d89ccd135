package dev.frametail.report.html;

import dev.frametail.capture.study.Figure;
import dev.frametail.capture.study.Findings;
import dev.frametail.capture.study.GroupResult;
import dev.frametail.capture.study.Low;
import dev.frametail.capture.study.RunResult;
import dev.frametail.report.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One figure of every group: a bar for the pool and a dot for each run. */
record Bars(String label, List<Bar> bars) {
    static final List<Figure> HEADLINE = List.of(Figure.AVERAGE_FPS, Figure.LOW_1_FPS, Figure.LOW_01_FPS);

    record Bar(Series series, String value, boolean missing, String length, List<Dot> dots) {}

    record Dot(String left, String top, boolean validation, String hint) {}

    /** The headline figures, on one scale from zero. */
    static List<Bars> of(Findings findings) {
        Low low = findings.study().method().low();
        Axis axis = Axis.linear(1.02
                * findings.groups().stream()
                        .flatMap(group -> Stream.concat(
                                Stream.of(group.pooled()), group.runs().stream().map(RunResult::stages)))
                        .flatMap(stages -> HEADLINE.stream().map(figure -> figure.of(stages.trimmed(), low)))
                        .filter(Objects::nonNull)
                        .mapToDouble(Double::doubleValue)
                        .max()
                        .orElse(1));
        return HEADLINE.stream()
                .map(figure -> new Bars(
                        figure.label(),
                        IntStream.range(0, findings.groups().size())
                                .mapToObj(index -> bar(index, findings.groups().get(index), figure, low, axis))
                                .toList()))
                .toList();
    }

    private static Bar bar(int index, GroupResult group, Figure figure, Low low, Axis axis) {
        List<Dot> dots = new ArrayList<>();
        for (int place = 0; place < group.runs().size(); place++) {
            RunResult run = group.runs().get(place);
            Double value = figure.of(run.stages().trimmed(), low);
            if (value != null) {
                // Each at its own height, as runs that agree would otherwise hide one another.
                String top = Long.toString(
                        Math.round(10 + 80 * (place + 0.5) / group.runs().size()));
                dots.add(new Dot(
                        axis.at(value),
                        top,
                        run.run().validation(),
                        run.capture().name() + ": " + Wording.number(value)));
            }
        }
        Double pooled = figure.of(group.pooled().trimmed(), low);
        return new Bar(
                Series.of(index, group.name()),
                Wording.figure(figure, group.pooled().trimmed(), low),
                pooled == null,
                axis.at(pooled == null ? 0 : pooled),
                dots);
    }
}
