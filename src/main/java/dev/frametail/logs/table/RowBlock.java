package dev.frametail.logs.table;

import static dev.frametail.logs.Lines.matches;

import dev.frametail.logs.Lines;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Some thousand whole lines of a table, with the cells found and the numbers parsed that its reader is likely to ask
 * for. That work depends on no earlier line, so any thread can do it.
 */
final class RowBlock {
    private static final int INDEX_INTS = 64 * 1024;
    private static final long HIGH_BITS = 0x8080808080808080L;

    // A line's entry in the index.
    private static final int SIZE = 0;
    private static final int END = 1;
    private static final int SAME_CELLS = 2;
    private static final int EDGES = 3;

    private final byte[] bytes = new byte[Lines.LONGEST_LINE + Long.BYTES];
    private final ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final TableLayout layout;
    private final int wantedCells;
    private final int[] numberCells;
    private final int longestEntry;
    private final int[] index;
    private final double[] numbers;
    private final Row quoted;
    private int length;
    private int unsplitFrom;
    private int rows;
    private int nextRow;
    private int nextEntry;

    /** The entry of the line before the one being split; -1 if there is none, or it has quotes. */
    private int previous;

    RowBlock(Lines lines, TableLayout layout, Row.Wanted wanted) {
        this.layout = layout;
        wantedCells = wanted.cells();
        numberCells = wanted.numberCells();
        longestEntry = EDGES + 1 + wantedCells + Long.BYTES;
        index = new int[INDEX_INTS + longestEntry];
        numbers = new double[INDEX_INTS / 4 + numberCells.length];
        quoted = new Row(lines, layout.delimiter(), layout.numbers());
    }

    /** False if no whole line was to be had. */
    boolean fill(Lines lines) throws IOException {
        length = lines.takeWholeLines(bytes);
        unsplitFrom = 0;
        return length > 0;
    }

    /** Splits as many lines as the index has room for, which is all unless they are very short. */
    RowBlock split() {
        int start = unsplitFrom;
        int entry = 0;
        int row = 0;
        previous = -1;
        while (start < length && entry < INDEX_INTS && (row + 1) * numberCells.length <= numbers.length) {
            int end = findCells(start, entry);
            parseNumbers(entry, row++ * numberCells.length);
            entry += EDGES + 1 + Math.min(index[entry + SIZE], wantedCells);
            start = end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1);
        }
        unsplitFrom = start;
        rows = row;
        nextRow = 0;
        nextEntry = 0;
        return this;
    }

    /** Whether the next line has as many cells as the last that was taken, and begins with the same {@code cells}. */
    boolean nextBeginsAlike(int cells) {
        return nextRow < rows && index[nextEntry + SAME_CELLS] >= cells;
    }

    /** Puts the next line into the row. False after the last. */
    boolean next(Row row) {
        if (nextRow == rows) {
            if (unsplitFrom >= length) {
                return false;
            }
            split();
        }
        int size = index[nextEntry + SIZE];
        int known = Math.min(size, wantedCells);
        row.takeCells(bytes, index[nextEntry + END], size, index, nextEntry + EDGES, known);
        row.takeNumbers(numbers, nextRow++ * numberCells.length);
        nextEntry += EDGES + 1 + known;
        return true;
    }

    /** Finds the line's end and its cells in one pass. Cells after the last wanted one are only counted. */
    private int findCells(int start, int entry) {
        int[] index = this.index;
        int first = entry + EDGES;
        index[first] = start - 1;
        int sameCells = previous < 0 ? 0 : copySameCells(start, first);
        int count = sameCells;
        int at = index[first + count] + 1 - Long.BYTES;
        long stops;
        do {
            at += Long.BYTES;
            long word = words.getLong(at);
            stops = firstMatch(word, '\n') | firstMatch(word, '\r') | firstMatch(word, '"');
            long delimiters = matches(word, layout.delimiter()) & (stops - 1) & ~stops;
            if (count < wantedCells) {
                for (; delimiters != 0; delimiters &= delimiters - 1) {
                    index[first + ++count] = at + (Long.numberOfTrailingZeros(delimiters) >>> 3);
                }
            } else {
                count += Long.bitCount(delimiters);
            }
        } while (stops == 0);
        int end = at + (Long.numberOfTrailingZeros(stops) >>> 3);
        if (bytes[end] == '"') {
            return findQuotedCells(start, end, entry);
        }
        index[entry + SIZE] = count + 1;
        index[entry + END] = end;
        index[entry + SAME_CELLS] = previous >= 0 && index[previous + SIZE] == count + 1 ? sameCells : -1;
        if (count < wantedCells) {
            index[first + count + 1] = end;
        }
        previous = entry;
        return end;
    }

    /** Most lines begin as the one before, with a program and its swap chain, and comparing is quicker than searching. */
    private int copySameCells(int start, int first) {
        int edges = previous + EDGES;
        int known = Math.min(index[previous + SIZE] - 1, wantedCells);
        int before = index[edges] + 1;
        int span = Math.min(index[edges + known] + 1 - before, length - start);
        int mismatch = Arrays.mismatch(bytes, before, before + span, bytes, start, start + span);
        int sameUntil = before + (mismatch < 0 ? span : mismatch);
        int count = 0;
        while (count < known && index[edges + count + 1] < sameUntil) {
            count++;
            index[first + count] = index[edges + count] + start - before;
        }
        return count;
    }

    private int findQuotedCells(int start, int firstQuote, int entry) {
        int end = firstQuote;
        while (!Lines.isBreak(bytes[end])) {
            end++;
        }
        quoted.split(bytes, start, end);
        index[entry + SIZE] = quoted.size();
        index[entry + END] = end;
        index[entry + SAME_CELLS] = -1;
        previous = -1;
        quoted.copyEdges(Math.min(quoted.size(), wantedCells), index, entry + EDGES);
        return end;
    }

    private void parseNumbers(int entry, int firstNumber) {
        for (int i = 0; i < numberCells.length && numberCells[i] < index[entry + SIZE]; i++) {
            int edge = entry + EDGES + numberCells[i];
            numbers[firstNumber + i] = Row.numberBetween(bytes, index[edge], index[edge + 1], layout.numbers());
        }
    }

    /** Quicker than {@link Lines#matches}, but only its lowest bit can be trusted. */
    private static long firstMatch(long word, int ascii) {
        long difference = word ^ (ascii * Lines.EACH_BYTE);
        return (difference - Lines.EACH_BYTE) & ~difference & HIGH_BITS;
    }
}
