package dev.frametail.logs;

import dev.frametail.recording.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the delimiter, header and first row of a table that no known tool wrote. */
final class PlainLayout {
    private static final int WHOLE_LINE = LogStart.DELIMITERS.length() - 1;

    private PlainLayout() {}

    /** @param isSpaced whether the tabs between the cells stand for spaces */
    static LogReader open(LogStart start, boolean isSpaced) throws IOException {
        Source source = start.source();
        Numbers numbers = start.numbers();
        boolean hasUnits = hasUnitsInCells(start.rowsBySplit());
        List<List<List<String>>> rowsBySplit = hasUnits
                ? start.rowsBySplit().stream().map(PlainLayout::withoutUnits).toList()
                : start.rowsBySplit();
        int split = chooseSplit(source, rowsBySplit);
        char delimiter = LogStart.DELIMITERS.charAt(split);
        List<List<String>> rows = rowsBySplit.get(split);
        int width = usualWidth(rows);
        int first = 0;
        while (first < rows.size() && !startsData(rows, first, width)) {
            first++;
        }
        if (first == rows.size()) {
            throw source.noFrames(
                    rows.stream().allMatch(List::isEmpty)
                            ? "is empty"
                            : "is not a frame log, or has only a header: it has no rows of numbers");
        }
        PlainHeader above = PlainHeader.above(source, rows, first, width, isSpaced);
        Header header = above.header();
        PlainColumns columns = new PlainColumns(source, header, rows.subList(first, rows.size()));
        int column = columns.frameTimes();
        columns.refuseIfNoFrames(column);
        if (column == Header.ABSENT) {
            throw source.noFrames(
                    "is not the log of a known tool; if it has frame times, choose among " + header
                            + " with --column, and give --unit"
                            + (delimiter == ',' && width == 2 && header.has("column 1")
                                    ? ", or --decimal comma if each line is one number"
                                    : ""),
                    "column",
                    "unit",
                    "decimal");
        }
        List<String> cells = new ArrayList<>();
        for (List<String> row : rows.subList(first, rows.size())) {
            if (column < row.size() && isNumber(row.get(column))) {
                cells.add(row.get(column));
            }
        }
        numbers.learnFrom(cells);
        double[] values = cells.stream()
                .mapToDouble(numbers::parse)
                .filter(Double::isFinite)
                .toArray();
        List<List<String>> asWritten = start.rowsBySplit().get(split);
        Unit cellUnit = hasUnits ? unitInCells(asWritten.subList(first, rows.size()), column) : null;
        cellUnit = cellUnit != null ? cellUnit : unitInRowOfUnits(asWritten.subList(above.line() + 1, first), column);
        cellUnit = cellUnit == null && columns.showsSeconds(column) ? Unit.S : cellUnit;
        PlainFormat format = PlainFormat.of(source, header, columns, column, values, cellUnit);
        requireClearMark(source, format.unit(), cells, numbers);
        if (hasUnits) {
            numbers.convertUnitsTo(format.unit());
            int clock = format.clock().column();
            if (clock != Header.ABSENT && unitInCells(asWritten.subList(first, rows.size()), clock) != null) {
                format = withConvertedClock(source, header, format);
            }
        }
        start.lines().rewind(above.line() + 1);
        return new TableReader(source, start.lines(), new TableLayout(format, header, delimiter, numbers));
    }

    /** Every cell that has a unit is converted to that of the frame times, the clock's too. */
    private static PlainFormat withConvertedClock(Source source, Header header, PlainFormat format) {
        Clock clock = format.clock();
        if (format.unit() == Unit.FPS) {
            throw source.invalid("has frame rates, and units in the cells of its clock '" + header.name(clock.column())
                    + "'; put the unit in that column's name instead");
        }
        return format.with(new Clock(clock.column(), List.of(format.unit()), false, clock.remedy()));
    }

    /** In milliseconds 16,667 can only be a fraction, but in smaller units it may well be thousands. */
    private static void requireClearMark(Source source, Unit unit, List<String> cells, Numbers numbers) {
        for (String cell : cells) {
            if ((unit == Unit.US || unit == Unit.NS) && !numbers.knowsMark() && Numbers.readsEitherWay(cell)) {
                throw source.invalid(
                        "'" + cell + "' may be a fraction or thousands; give --decimal point or --decimal comma",
                        "decimal");
            }
        }
    }

    private static int chooseSplit(Source source, List<List<List<String>>> rowsBySplit) {
        // A comma comes last, because the other delimiters go with decimal commas.
        for (int split = 1; split < WHOLE_LINE; split++) {
            List<List<String>> rows = rowsBySplit.get(split);
            if (2L * changed(rows, rowsBySplit.get(WHOLE_LINE))
                    > rows.stream().filter(row -> !row.isEmpty()).count()) {
                return split;
            }
        }
        List<List<String>> byComma = rowsBySplit.get(0);
        List<List<String>> whole = rowsBySplit.get(WHOLE_LINE);
        int numberLines = 0;
        int otherLines = 0;
        for (int line = 0; line < whole.size(); line++) {
            if (hasNumber(whole.get(line))) {
                boolean namesColumns = numberLines == 0
                        && line > 0
                        && byComma.get(line).size() > 1
                        && byComma.get(line - 1).size() == byComma.get(line).size();
                if (namesColumns && !"comma".equals(source.options().decimal())) {
                    return 0;
                }
                numberLines++;
            } else if (hasNumber(byComma.get(line))) {
                otherLines++;
            }
        }
        boolean mayBeColumns =
                source.options().decimal() == null && (source.options().column() != null || countsRows(byComma));
        return numberLines <= otherLines || (mayBeColumns && usualWidth(byComma) > 1) ? 0 : WHOLE_LINE;
    }

    private static int changed(List<List<String>> rows, List<List<String>> wholeLines) {
        int changed = 0;
        for (int line = 0; line < rows.size(); line++) {
            changed += rows.get(line).equals(wholeLines.get(line)) ? 0 : 1;
        }
        return changed;
    }

    /** Whether the first cells go 1, 2, 3, which no fractions with a decimal comma would. */
    static boolean countsRows(List<List<String>> rows) {
        long[] firsts = rows.stream()
                .filter(row -> !row.isEmpty() && row.get(0).matches("[0-9]{1,9}"))
                .mapToLong(row -> Long.parseLong(row.get(0)))
                .toArray();
        for (int i = 1; i < firsts.length; i++) {
            if (firsts[i] != firsts[i - 1] + 1) {
                return false;
            }
        }
        return firsts.length > 2;
    }

    private static int usualWidth(List<List<String>> rows) {
        int[] widths = rows.stream()
                .filter(PlainLayout::hasNumber)
                .mapToInt(List::size)
                .sorted()
                .toArray();
        return widths.length == 0 ? 0 : widths[widths.length / 2];
    }

    /** A title may hold a number too, but it is narrower than the table, or has the header still to come. */
    private static boolean startsData(List<List<String>> rows, int line, int width) {
        List<String> row = rows.get(line);
        if (!hasNumber(row) || row.get(0).startsWith("#")) {
            return false;
        }
        boolean isUnderHeader = line > 0 && rows.get(line - 1).size() >= width && !hasNumber(rows.get(line - 1));
        return isUnderHeader || row.size() >= width;
    }

    /** Whether most lines have a cell such as "16.7 ms". One such line among plain numbers is a title or a total. */
    private static boolean hasUnitsInCells(List<List<List<String>>> rowsBySplit) {
        long lines = rowsBySplit.get(WHOLE_LINE).stream()
                .filter(row -> !row.isEmpty())
                .count();
        return rowsBySplit.stream()
                .anyMatch(rows -> 2
                                * rows.stream()
                                        .filter(row -> row.stream().anyMatch(cell -> Numbers.unitOf(cell) != null))
                                        .count()
                        > lines);
    }

    private static List<List<String>> withoutUnits(List<List<String>> rows) {
        return rows.stream()
                .map(row -> row.stream().map(Numbers::withoutUnit).toList())
                .toList();
    }

    /** The commonest, since a title or a total may have another. */
    private static @Nullable Unit unitInCells(List<List<String>> rows, int column) {
        List<@Nullable Unit> units = new ArrayList<>();
        rows.forEach(row -> units.add(column < row.size() ? Numbers.unitOf(row.get(column)) : null));
        return Arrays.stream(Unit.values())
                .filter(units::contains)
                .max(Comparator.comparingInt(unit -> Collections.frequency(units, unit)))
                .orElse(null);
    }

    /** From the rows between the header and the first frame. */
    private static @Nullable Unit unitInRowOfUnits(List<List<String>> rows, int column) {
        Unit unit = null;
        for (List<String> row : rows) {
            String cell = column < row.size() ? row.get(column) : "";
            Unit named = cell.matches("\\W?\\p{L}+\\W?") ? TimeColumn.unitIn(cell) : null;
            unit = named == null ? unit : named;
        }
        return unit;
    }

    static boolean hasNumber(List<String> row) {
        return row.stream().anyMatch(PlainLayout::isNumber);
    }

    static boolean isNumber(String cell) {
        return !Double.isNaN(new Numbers(ReadOptions.AUTOMATIC).parse(cell));
    }
}
