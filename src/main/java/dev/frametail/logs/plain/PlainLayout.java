package dev.frametail.logs.plain;

import dev.frametail.logs.Header;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.TableLayout;
import dev.frametail.logs.table.TableReader;
import dev.frametail.recording.Choice;
import dev.frametail.recording.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Works out the delimiter, header and first row of a table that no known tool wrote. */
public final class PlainLayout {
    private static final int WHOLE_LINE = LogStart.DELIMITERS.length() - 1;
    private static final String DAMAGED_NUMBER = "[-+]?[0-9]+[.,]\\S*|#[A-Z/0]+[!?]|Err:\\d+";
    private static final String TITLE = "(#|//|--|;|%).*|.*[0-9'’].*|(\\S+\\s+){4}.*";

    private PlainLayout() {}

    /** In a spaced table, the tabs between the cells stand for spaces. */
    public static LogReader open(LogStart start, boolean isSpaced) throws IOException {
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
        int headerLine = headerLine(source, rows, first, width, isSpaced);
        Header header = header(source, headerLine < 0 ? List.of() : rows.get(headerLine), width, isSpaced);
        List<List<String>> asWritten = start.rowsBySplit().get(split);
        List<FirstRows> columns = FirstRows.ofTable(
                source,
                header,
                headerLine >= 0 && headerLine < first - 1 ? asWritten.get(first - 1) : List.of(),
                IntStream.range(first, rows.size())
                        .filter(line -> hasNumber(rows.get(line)))
                        .mapToObj(asWritten::get)
                        .toList());
        PlainFormat format = new Proof(source, header, columns).format();
        learnMark(source, format.unit(), columns.get(format.time().index()), numbers);
        if (hasUnits) {
            // Every cell that has a unit is converted to that of the frame times, the clock's too.
            numbers.convertUnitsTo(format.unit());
            int clock = format.clock().column();
            if (clock != Header.ABSENT
                    && Numbers.unitOf(columns.get(clock).cells().get(0)) != null) {
                if (format.unit() == Unit.FPS) {
                    throw source.invalid("has frame rates, and units in the cells of its clock '" + header.name(clock)
                            + "'; put the unit in that column's name instead");
                }
                format = format.with(Clock.homeMade(clock, List.of(format.unit())));
            }
        }
        start.lines().rewind(headerLine < 0 && width > 1 ? first : headerLine + 1);
        return new TableReader(source, start.lines(), new TableLayout(format, header, delimiter, numbers));
    }

    /** The line above the rows that names the wanted column, or else the nearest that is no damaged row; or -1. */
    private static int headerLine(Source source, List<List<String>> rows, int first, int width, boolean isSpaced) {
        int nearest = -1;
        for (int line = first - 1; line >= 0; line--) {
            List<String> row = rows.get(line);
            // Where spaces set off the cells, a name with a space would move those after it.
            if ((isSpaced ? row.size() == width : row.size() >= width)
                    && !hasNumber(row)
                    && !row.stream().allMatch(cell -> Numbers.isMissing(cell) || cell.matches(DAMAGED_NUMBER))) {
                if (namesWanted(source, Header.of(uncommented(row, isSpaced)))) {
                    return line;
                }
                nearest = Math.max(nearest, line);
            }
        }
        return nearest;
    }

    /** A unit is taken from a name, so a comment or a title such as "59.6 fps over 300 frames" must not pass for one. */
    private static Header header(Source source, List<String> row, int width, boolean isSpaced) {
        if (!row.isEmpty() && namesWanted(source, Header.of(uncommented(row, isSpaced)))) {
            return Header.of(uncommented(row, isSpaced));
        }
        return row.isEmpty() || (width == 1 && row.get(0).matches(TITLE))
                ? Header.of(IntStream.rangeClosed(1, width)
                        .mapToObj(column -> "column " + column)
                        .toList())
                : Header.of(row);
    }

    private static boolean namesWanted(Source source, Header header) {
        String chosen = source.options().column();
        return chosen != null
                ? header.has(chosen)
                : header.keys().stream().anyMatch(key -> key.matches(Proof.FRAME_TIME));
    }

    private static List<String> uncommented(List<String> row, boolean isSpaced) {
        List<String> names = new ArrayList<>(row);
        names.set(0, row.get(0).replaceFirst(isSpaced ? "^#+" : "^(#+|//) ", ""));
        return names;
    }

    /** In milliseconds 16,667 can only be a fraction, but in smaller units it may well be thousands. */
    private static void learnMark(Source source, Unit unit, FirstRows column, Numbers numbers) {
        List<String> cells = column.cells().stream().map(Numbers::withoutUnit).toList();
        numbers.learnFrom(cells);
        for (String cell : cells) {
            if ((unit == Unit.US || unit == Unit.NS) && !numbers.knowsMark() && Numbers.readsEitherWay(cell)) {
                throw source.invalid("'" + cell + "' may be a fraction or thousands; give the decimal mark", "decimal")
                        .offering(List.of(
                                Choice.of("A decimal point", "decimal", "point"),
                                Choice.of("A decimal comma", "decimal", "comma")));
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

    public static boolean hasNumber(List<String> row) {
        return row.stream().anyMatch(PlainLayout::isNumber);
    }

    static boolean isNumber(String cell) {
        return !Double.isNaN(new Numbers(ReadOptions.AUTOMATIC).parse(cell));
    }
}
