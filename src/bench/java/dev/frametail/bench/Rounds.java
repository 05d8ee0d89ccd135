package dev.frametail.bench;

import dev.frametail.stats.Medians;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Measurements taken in turn, round after round. A machine's speed swings, so a ratio is taken within each round. */
public final class Rounds {
    private final Map<String, List<Double>> measured = new LinkedHashMap<>();

    public void add(String subject, double value) {
        measured.computeIfAbsent(subject, first -> new ArrayList<>()).add(value);
    }

    public void printEach(String unit) {
        measured.forEach((subject, values) ->
                print(subject, values.stream().mapToDouble(Double::doubleValue).toArray(), unit));
    }

    public void printRatio(String top, String bottom) {
        print(
                top + " / " + bottom,
                IntStream.range(0, measured.get(top).size())
                        .mapToDouble(round -> measured.get(top).get(round)
                                / measured.get(bottom).get(round))
                        .toArray(),
                "x");
    }

    private static void print(String what, double[] values, String unit) {
        System.out.printf(
                Locale.ROOT,
                "%-72s %,10.2f %s (%,.2f to %,.2f)%n",
                what,
                Medians.of(values),
                unit,
                Arrays.stream(values).min().orElseThrow(),
                Arrays.stream(values).max().orElseThrow());
    }
}
