package dev.frametail.logs.plain;

import dev.frametail.logs.Header;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.ClockReader;
import dev.frametail.logs.table.TimeColumn;
import dev.frametail.recording.BadInputException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column in the first rows of a table that no known tool wrote.
 *
 * @param values those cells that are numbers, or times of day in seconds
 * @param unit the one that its cells, a row of units or its name states
 */
public record FirstRows(
        int index,
        String name,
        List<String> cells,
        double[] values,
        @Nullable Unit unit,
        boolean isTimeOfDay) {
    /** @param underName the cell between the header and the first row, which may be a unit */
    static FirstRows of(Numbers numbers, int index, String name, String underName, List<String> cells) {
        List<String> bare = cells.stream().map(Numbers::withoutUnit).toList();
        double[] values = bare.stream()
                .mapToDouble(numbers::parse)
                .filter(Double::isFinite)
                .toArray();
        if (2 * values.length < cells.size()) {
            ClockReader clock = new ClockReader(Clock.NONE);
            double[] seconds = cells.stream()
                    .mapToDouble(clock::seconds)
                    .filter(Double::isFinite)
                    .toArray();
            if (2 * seconds.length > cells.size()) {
                return new FirstRows(index, name, cells, seconds, Unit.S, true);
            }
        }
        // The commonest, since a title or a total may have another.
        List<Unit> units =
                cells.stream().map(Numbers::unitOf).filter(Objects::nonNull).toList();
        Unit unit = units.stream()
                .distinct()
                .max(Comparator.comparingInt(one -> Collections.frequency(units, one)))
                .orElse(null);
        unit = unit == null && underName.matches("\\W?\\p{L}+\\W?") ? TimeColumn.unitIn(underName) : unit;
        return new FirstRows(index, name, cells, values, unit == null ? TimeColumn.unitIn(name) : unit, false);
    }

    public static List<FirstRows> ofTable(
            Source source, Header header, List<String> underHeader, List<List<String>> rows) {
        Numbers numbers = new Numbers(source.options());
        rows.forEach(numbers::learnFrom);
        return IntStream.range(0, header.names().size())
                .mapToObj(column -> of(
                        numbers,
                        column,
                        header.name(column),
                        column < underHeader.size() ? underHeader.get(column) : "",
                        rows.stream()
                                .filter(row -> column < row.size())
                                .map(row -> row.get(column))
                                .toList()))
                .toList();
    }

    boolean isNamed(String pattern) {
        return Header.key(name).matches(pattern);
    }

    public double[] steps() {
        return IntStream.range(1, values.length)
                .mapToDouble(i -> values[i] - values[i - 1])
                .toArray();
    }

    /** A clock may stand still for some rows, and a damaged row may fall. */
    public boolean rises() {
        return values.length > 1
                && values[values.length - 1] > values[0]
                && Arrays.stream(steps()).filter(step -> step < 0).count() <= values.length / 50;
    }

    /** As timestamps do. Most steps of a sorted list are far smaller than its typical one. */
    boolean risesSteadily() {
        double typical = median(steps());
        return values.length >= 8
                && typical > 0
                && Arrays.stream(steps()).filter(step -> step > typical / 3).count() >= 0.9 * (values.length - 1);
    }

    BadInputException.Column shown() {
        return new BadInputException.Column(
                name.isEmpty() ? String.valueOf(index + 1) : name,
                cells.stream().limit(3).map(Words::brief).toList());
    }

    static double median(double[] values) {
        return Arrays.stream(values)
                .sorted()
                .skip(values.length / 2)
                .findFirst()
                .orElse(0);
    }
}
