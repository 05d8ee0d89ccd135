package dev.frametail.logs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The header of a table that no known tool wrote. A unit is taken from a column's name, so a comment, a title or a
 * damaged cell must not pass for one: "59.6 fps over 300 frames" would turn milliseconds into frame rates.
 *
 * @param line the last line before the rows, from 0, or -1
 */
record PlainHeader(Header header, int line) {
    private static final int MOST_WORDS = 4;

    /** What a column of frame times is called, beside its unit. */
    private static final Pattern TIMING_WORDS = Pattern.compile(
            "(frames?|times?|stamps?|intervals?|delta|dt|durations?|rate|render|cpu|gpu|present|swap|elapsed|per|in|raw"
                    + "|current|instant|fps|[mun]?s|[mun]?secs?|(milli|micro|nano)(s|seconds)|seconds)+");

    /**
     * @param first the first row of data
     * @param isSpaced whether spaces set off the cells, so that a name with a space would move those after it
     */
    static PlainHeader above(Source source, List<List<String>> rows, int first, int width, boolean isSpaced) {
        int nearest = -1;
        for (int line = first - 1; line >= 0; line--) {
            List<String> row = rows.get(line);
            if ((isSpaced ? row.size() == width : row.size() >= width)
                    && !PlainLayout.hasNumber(row)
                    && !row.stream().allMatch(Numbers::isMissing)) {
                List<String> names = new ArrayList<>(row);
                names.set(0, row.get(0).replaceFirst(isSpaced ? "^#+" : "^(#+|//) ", ""));
                if (PlainColumns.namesColumn(source, Header.of(names))) {
                    return new PlainHeader(Header.of(names), line);
                }
                nearest = Math.max(nearest, line);
            }
        }
        if (nearest < 0 || (width == 1 && isDamagedNumber(rows.get(nearest).get(0)))) {
            return new PlainHeader(numbered(width), width > 1 ? first - 1 : Math.max(-1, nearest - 1));
        }
        boolean isName = width > 1 || isColumnName(source, rows.get(nearest).get(0), nearest);
        return new PlainHeader(isName ? Header.of(rows.get(nearest)) : numbered(width), nearest);
    }

    static boolean namesOnlyTiming(String text) {
        return TIMING_WORDS.matcher(Header.key(text)).matches();
    }

    private static boolean isDamagedNumber(String cell) {
        return cell.matches("[-+]?[0-9]+[.,]\\S*");
    }

    /** Above a single column, the line may be anything. Only a unit in it could do harm. */
    private static boolean isColumnName(Source source, String text, int line) {
        Unit unit = TimeColumn.unitIn(text);
        boolean isComment = text.matches("(#|//|--|;|%).*");
        if (unit == null || (!isComment && namesOnlyTiming(text))) {
            return true;
        }
        if (isComment || text.matches(".*[0-9'’].*") || text.split("\\s+", -1).length > MOST_WORDS) {
            return false;
        }
        boolean isPlainlyAName = !text.contains(" ") || text.matches(".*[(\\[]\\p{L}+[)\\]]");
        if (unit == Unit.FPS && source.options().unit() == null) {
            throw source.invalid(
                    "line " + (line + 1) + ", '" + Words.brief(text)
                            + "', may be a title over frame times or the name of"
                            + " a column of frame rates; give --unit ms or --unit fps",
                    "unit");
        }
        return isPlainlyAName || Header.key(text).endsWith(unit.toString());
    }

    private static Header numbered(int width) {
        List<String> numbered = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
            numbered.add("column " + column);
        }
        return Header.of(numbered);
    }
}
