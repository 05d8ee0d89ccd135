package dev.frametail.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.logs.table.TimeColumn;
import dev.frametail.recording.ReadOptions;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one file, with a decimal point or comma, to the same double as {@link Double#parseDouble}. */
public final class Numbers {
    private static final char UNKNOWN = 0;
    private static final int LONGEST_NUMBER = 64;
    private static final int MOST_DIGITS = 18;
    private static final long LARGEST_EXACT = 1L << 53;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };
    private static final Set<String> MISSING =
            Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "inf", "infinity");

    private char mark;
    private @Nullable Unit unit;

    /** Compiled only for a file that needs more than the quick way. */
    private static final class Spelling {
        static final Pattern PLAIN = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
        static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}(?:,\\d{2,3})*,\\d{3}(\\.\\d+)?");
        static final Pattern WITH_UNIT = Pattern.compile(
                "(?i)(?:(?:frame ?time|dt|frame \\d+)[ :=]+)?"
                        + "([-+]?[0-9][0-9.,]{0,30}(?:e[-+]?\\d{1,3})?) ?([mnuµμ\uFFFD]?s|[mun]?sec|(?:milli|micro|nano)?seconds|fps)");
        static final Pattern EITHER_WAY = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    }

    public Numbers(ReadOptions options) {
        mark = options.decimal() == null ? UNKNOWN : options.decimal().equals("comma") ? ',' : '.';
    }

    /** Whether a tool or a spreadsheet writes this for "no value". */
    public static boolean isMissing(String text) {
        return MISSING.contains(text.toLowerCase(Locale.ROOT));
    }

    /** Whether its one separator may just as well set off thousands, as in 16,667. */
    public static boolean readsEitherWay(String text) {
        return Spelling.EITHER_WAY.matcher(text).matches();
    }

    /** The unit in a cell such as "16.7 ms", or libframetime's "Frametime 16700 us". */
    public static @Nullable Unit unitOf(String cell) {
        if (cell.isEmpty() || Character.isDigit(cell.charAt(cell.length() - 1))) {
            return null;
        }
        Matcher parts = Spelling.WITH_UNIT.matcher(cell);
        return parts.matches() ? TimeColumn.unitIn(parts.group(2).toLowerCase(Locale.ROOT)) : null;
    }

    public static String withoutUnit(String cell) {
        Matcher parts = Spelling.WITH_UNIT.matcher(cell);
        return parts.matches() ? parts.group(1) : cell;
    }

    /** From now on a number may have its unit with it, and each may have another. */
    public void convertUnitsTo(Unit columnUnit) {
        unit = columnUnit;
    }

    public boolean knowsMark() {
        return mark != UNKNOWN;
    }

    public boolean hasDecimalComma() {
        return mark == ',';
    }

    /** Settles the decimal mark by the first of these cells that can be read only one way. */
    public void learnFrom(List<String> cells) {
        for (String cell : cells) {
            if (mark == UNKNOWN && cell.length() <= LONGEST_NUMBER) {
                boolean byPoint = canonical(cell, '.') != null;
                if (byPoint != (canonical(cell, ',') != null)) {
                    mark = byPoint ? '.' : ',';
                }
            }
        }
    }

    /** NaN for what is no number. Digits and a power of ten that are both exact doubles divide with one rounding. */
    public double parse(byte[] bytes, int from, int to) {
        long digits = 0;
        int markAt = -1;
        for (int at = from; at < to; at++) {
            int b = bytes[at];
            if (b >= '0' && b <= '9') {
                digits = digits * 10 + (b - '0');
            } else if (markAt < 0 && (b == '.' || b == ',') && (b == mark || mark == UNKNOWN) && to - from > 1) {
                markAt = at;
            } else {
                if (b == '-' && at == from && to - from > 1 && bytes[at + 1] >= '0' && bytes[at + 1] <= '9') {
                    return -parse(bytes, from + 1, to);
                }
                return b == 'N' ? Double.NaN : parseSlowly(bytes, from, to);
            }
        }
        if (to - from > MOST_DIGITS || to == from) {
            return to == from ? Double.NaN : parseSlowly(bytes, from, to);
        }
        int decimals = markAt < 0 ? 0 : to - markAt - 1;
        while (digits > LARGEST_EXACT && decimals > 0 && digits % 10 == 0) {
            digits /= 10;
            decimals--;
        }
        return digits > LARGEST_EXACT ? parseSlowly(bytes, from, to) : digits / POWERS_OF_TEN[decimals];
    }

    public double parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return parse(bytes, 0, bytes.length);
    }

    public BigDecimal parseExactly(String text) {
        String number = canonical(text);
        return number == null ? BigDecimal.valueOf(parse(text)) : new BigDecimal(number);
    }

    private double parseSlowly(byte[] bytes, int from, int to) {
        if (to - from > LONGEST_NUMBER) {
            return Double.NaN;
        }
        String text = Words.oneLine(new String(bytes, from, to - from, UTF_8));
        Unit wanted = unit;
        Unit given = wanted == null ? null : unitOf(text);
        String number = canonical(given == null ? text : withoutUnit(text));
        double value = number == null ? Double.NaN : Double.parseDouble(number);
        if (wanted == null || given == null || given == wanted) {
            return value;
        }
        // A frame rate among times is their average, and no frame.
        return given == Unit.FPS ? Double.NaN : wanted.fromMs(given.toMs(value));
    }

    private @Nullable String canonical(String text) {
        if (mark != UNKNOWN) {
            return canonical(text, mark);
        }
        char last = text.lastIndexOf(',') > text.lastIndexOf('.') ? ',' : '.';
        String number = canonical(text, last);
        return number != null ? number : canonical(text, last == ',' ? '.' : ',');
    }

    /** The number as Java spells it, or null if the text is none under this decimal mark. */
    private static @Nullable String canonical(String text, char mark) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = switch (chars[i]) {
                case '.', ',' -> chars[i] == mark ? '.' : ',';
                // The last stands for the no-break space or the apostrophe of an 8-bit encoding.
                case ' ', '\'', '’', '\uFFFD' -> ',';
                case '−' -> '-';
                default -> chars[i];
            };
        }
        String number = new String(chars);
        if (Spelling.PLAIN.matcher(number).matches()) {
            return number;
        }
        return Spelling.GROUPED.matcher(number).matches() ? number.replace(",", "") : null;
    }
}
