package dev.frametail.logs.plain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.logs.BulkInput;
import dev.frametail.logs.Lines;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Source;
import dev.frametail.logs.table.ClockReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Streams a list of numbers as one number a line, or a table with spaces between its cells as one with tabs, so that
 * both are read and checked as any plain table is.
 */
public final class Redelimited extends BulkInput {
    private static final int NO_END = -1;

    /** Fewer may be the first row of a table. */
    private static final int FEWEST_IN_A_LINE = 20;

    private final Source source;
    private final InputStream text;
    private final String separators;
    private final byte delimiter;
    private final int end;
    private byte last = '\n';
    private boolean isAfterSeparator;
    private boolean hasEnded;
    private final byte[] chunk = new byte[8192];
    private int at;
    private int filled;

    /** Compiled only for a file that needs them. */
    private static final class Spelling {
        static final Pattern ARRAY = Pattern.compile("(?s)\\s*\\[\\s*\\d[-+.eE\\d]*\\s*,[-+.,eE\\dnul\\s]*+(?:]\\s*)?");
        static final Pattern LINE = Pattern.compile("[-+.,;eE\\d \t]++\\s*");
        static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2}( \\d{3}){1,6}([.,]\\d+)?");
    }

    /** @param end the byte after which no number may follow */
    private Redelimited(Source source, InputStream text, String separators, char delimiter, int end) {
        this.source = source;
        this.text = text;
        this.separators = separators;
        this.delimiter = (byte) delimiter;
        this.end = end;
    }

    /** Before any line is read. Null unless the text is one line of numbers, or a JSON array of them. */
    public static @Nullable InputStream list(Source source, Lines lines) throws IOException {
        int first = lines.visibleByte(0);
        boolean mayBeLine = Character.isDigit(first) && source.options().column() == null;
        if (first != '[' && !mayBeLine) {
            return null;
        }
        String head = new String(lines.buffered().readAllBytes(), UTF_8);
        if (Spelling.ARRAY.matcher(head).matches()) {
            return new Redelimited(source, lines.asStream(), "[, \t\r\n", '\n', ']');
        }
        // Without a decimal point, a comma may be part of a number.
        String separators = head.contains(".") || head.contains(", ") ? ",; \t\r" : "; \t\r";
        return Spelling.LINE.matcher(head).matches()
                        && head.split("[" + separators + "]+", -1).length >= FEWEST_IN_A_LINE
                ? new Redelimited(source, lines.asStream(), separators, '\n', '\n')
                : null;
    }

    /** Null unless most of the lines that have been read are numbers with spaces between them. */
    public static @Nullable InputStream spacedTable(LogStart start) throws IOException {
        List<List<String>> wholeLines = start.rowsBySplit().get(LogStart.DELIMITERS.indexOf('\n'));
        boolean hasTabs = start.rowsBySplit().get(LogStart.DELIMITERS.indexOf('\t')).stream()
                .anyMatch(row -> row.size() > 1);
        List<List<String>> rows = wholeLines.stream()
                .map(line -> List.of(String.join("", line).split(" +", -1)))
                .filter(Redelimited::areCells)
                .toList();
        boolean areThousands = !PlainLayout.countsRows(rows)
                && rows.stream()
                        .allMatch(cells -> Spelling.THOUSANDS
                                .matcher(String.join(" ", cells))
                                .matches());
        if (hasTabs || areThousands || 2 * rows.size() <= start.texts().size()) {
            return null;
        }
        start.lines().rewind(0);
        return new Redelimited(start.source(), start.lines().asStream(), " ", '\t', NO_END);
    }

    /** A row with another delimiter has spaces only as padding, or in its text. */
    private static boolean areCells(List<String> words) {
        long numbers = words.stream()
                .filter(word -> PlainLayout.isNumber(word) || ClockReader.isTimeOfDay(word))
                .count();
        return numbers > Math.max(1, words.size() / 2)
                && words.stream().allMatch(word -> word.matches("[^,;|]*|-?\\d+,\\d+"));
    }

    /** Waits for more of the text only while it has nothing to give. */
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = 0;
        while (count < length && (at < filled || (count == 0 && fill()))) {
            byte next = chunk[at];
            if (hasEnded) {
                refuseNumber(next);
            } else if (end != NO_END && next == end) {
                hasEnded = true;
                into[offset + count++] = '\n';
            } else if (separators.indexOf(next) >= 0) {
                isAfterSeparator = true;
            } else if (isAfterSeparator && startsCell(next)) {
                isAfterSeparator = false;
                into[offset + count++] = delimiter;
                continue;
            } else {
                isAfterSeparator = false;
                into[offset + count++] = next;
                last = next;
            }
            at++;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    /** A header may read {@code # frame time (ms)}, in which neither the mark nor the unit is a column. */
    private boolean startsCell(byte next) {
        return !Lines.isBreak(last) && !Lines.isBreak(next) && last != '#' && next != '(' && next != '[';
    }

    private void refuseNumber(byte next) {
        if (Character.isDigit(next)) {
            throw source.invalid("goes on after its list of numbers; give each list as a file of its own");
        }
    }

    private boolean fill() throws IOException {
        at = 0;
        filled = Math.max(0, text.read(chunk));
        return filled > 0;
    }
}
