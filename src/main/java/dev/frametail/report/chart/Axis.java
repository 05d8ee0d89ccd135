package dev.frametail.report.chart;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Where values stand along one side of a chart, in percent of its length. */
public record Axis(
        double from, double to, DoubleUnaryOperator scale, List<Double> marks, DoubleFunction<String> label) {
    private static final int MOST_TICKS = 7;

    record Tick(double at, String label) {}

    /** From zero. */
    static Axis linear(double largest) {
        double to = largest > 0 ? largest : 1;
        double decade = Math.pow(10, Math.floor(Math.log10(to / MOST_TICKS)));
        double step = DoubleStream.of(1, 2, 5)
                .map(factor -> factor * decade)
                .filter(candidate -> to / candidate < MOST_TICKS)
                .findFirst()
                .orElse(10 * decade);
        List<Double> marks = IntStream.rangeClosed(0, (int) (to / step))
                .mapToObj(index -> index * step)
                .toList();
        return new Axis(0, to, DoubleUnaryOperator.identity(), marks, Axis::plain);
    }

    /** Marked at its two ends alone. */
    static Axis ends(double from, double to) {
        return new Axis(from, to, DoubleUnaryOperator.identity(), List.of(from, to), Axis::plain);
    }

    static Axis logarithmic(double from, double to) {
        double decades = Math.log10(to / from);
        if (decades < 0.6) {
            Axis span = linear(to - from);
            double step = span.marks.get(1);
            List<Double> marks = DoubleStream.iterate(Math.ceil(from / step) * step, at -> at <= to, at -> at + step)
                    .boxed()
                    .toList();
            return new Axis(from, to, Math::log10, marks, Axis::plain);
        }
        List<Integer> factors = decades <= 1.4 ? List.of(1, 2, 3, 5) : decades <= 2.4 ? List.of(1, 2, 5) : List.of(1);
        List<Double> marks = IntStream.rangeClosed((int) Math.floor(Math.log10(from)), (int) Math.ceil(Math.log10(to)))
                .boxed()
                .flatMap(power -> factors.stream().map(factor -> factor * Math.pow(10, power)))
                .filter(mark -> mark >= from && mark <= to)
                .toList();
        return new Axis(from, to, Math::log10, marks, Axis::plain);
    }

    /** Percentiles, with 90, 99 and 99.9 equally far apart. */
    static Axis nines(double lastPercent) {
        double to = Math.max(90, lastPercent);
        List<Double> marks = DoubleStream.of(50, 90, 99, 99.9, 99.99, 99.999)
                .filter(mark -> mark <= to)
                .boxed()
                .toList();
        return new Axis(0, to, percent -> -Math.log10(1 - percent / 100), marks, percent -> "P" + plain(percent));
    }

    Axis labelled(DoubleFunction<String> other) {
        return new Axis(from, to, scale, marks, other);
    }

    /** For an upright axis, as a drawing's own coordinates run downwards. */
    Axis reversed() {
        return new Axis(to, from, scale, marks, label);
    }

    double at(double value) {
        return Math.round(100 * percent(value)) / 100.0;
    }

    /** A value off the scale stands at its end. */
    double percent(double value) {
        double start = scale.applyAsDouble(from);
        double share = (scale.applyAsDouble(value) - start) / (scale.applyAsDouble(to) - start);
        return 100 * Math.max(0, Math.min(1, share));
    }

    List<Tick> ticks() {
        return marks.stream().map(mark -> new Tick(at(mark), label.apply(mark))).toList();
    }

    static String plain(double value) {
        return new BigDecimal(Float.toString((float) value))
                .stripTrailingZeros()
                .toPlainString();
    }
}
