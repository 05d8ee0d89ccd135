package dev.frametail.logs.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.frametail.logs.Lines;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cells of the current line, as ranges of its bytes. A cell that the row lacks, such as -1, is empty.
 *
 * <p>It notes what it is asked for, so that a {@link RowBlock} can have that ready for later lines. Anything else that
 * is asked of those is worked out then, so a wrong guess costs only time.
 */
public final class Row {
    private final Lines lines;
    private final char delimiter;
    private final Numbers numbers;

    private int[] ownEdges = new int[256];

    /** These or a block's. Cell {@code i} lies between {@code edge(i)} and {@code edge(i + 1)}, both left out. */
    private int[] edges = ownEdges;

    private int firstEdge;
    private byte[] bytes;
    private int lineEnd;
    private int size;

    /** How many of the cells have their edges found. */
    private int known;

    private int cellsSeenAsText;
    private int askedCells;
    private final BitSet askedNumbers = new BitSet();

    /** For each cell, where its number is among those that a block has parsed for the line; -1 if it is not. */
    private int[] numberPlaces = {};

    private double @Nullable [] parsed;
    private int firstParsed;

    /** How many cells from the first are looked at, and which of them as numbers, in rising order. */
    record Wanted(int cells, int[] numberCells) {}

    public Row(Lines lines, char delimiter, Numbers numbers) {
        this.lines = lines;
        this.bytes = lines.bytes;
        this.delimiter = delimiter;
        this.numbers = numbers;
    }

    /** Finds the cells of the line that the cursor is on. */
    public void split() {
        cellsSeenAsText = 0;
        split(lines.bytes, lines.start(), lines.end());
    }

    public void split(byte[] text, int start, int end) {
        if (ownEdges.length < end - start + 2) {
            ownEdges = new int[2 * (end - start + 2)];
        }
        edges = ownEdges;
        firstEdge = 0;
        bytes = text;
        lineEnd = end;
        parsed = null;
        edges[0] = start - 1;
        size = findDelimiters(start, end) + 1;
        known = size;
        edges[size] = end;
    }

    /** How far into this line anything but {@link #number} has looked, in cells. The most, once it has been changed. */
    int cellsSeenAsText() {
        return cellsSeenAsText;
    }

    void forgetAsked() {
        askedCells = 0;
        askedNumbers.clear();
    }

    /** What has been asked for so far, which is what {@link #takeCells} and {@link #takeNumbers} are given from now on. */
    Wanted settleWanted() {
        int[] numberCells = askedNumbers.stream().toArray();
        numberPlaces = new int[askedNumbers.length()];
        Arrays.fill(numberPlaces, -1);
        for (int place = 0; place < numberCells.length; place++) {
            numberPlaces[numberCells[place]] = place;
        }
        return new Wanted(Math.max(askedCells, askedNumbers.length()), numberCells);
    }

    /** Goes to a line of {@code size} cells, of which the first {@code known} have their edges in {@code found}. */
    void takeCells(byte[] text, int end, int size, int[] found, int firstEdge, int known) {
        edges = found;
        this.firstEdge = firstEdge;
        bytes = text;
        lineEnd = end;
        cellsSeenAsText = 0;
        this.size = size;
        this.known = known;
    }

    void takeNumbers(double[] values, int first) {
        parsed = values;
        firstParsed = first;
    }

    void copyEdges(int cells, int[] into, int at) {
        System.arraycopy(edges, 0, into, at, cells + 1);
    }

    private int findDelimiters(int start, int end) {
        int count = 0;
        boolean mayOpen = true;
        for (int at = start; at < end; at++) {
            if (bytes[at] == delimiter) {
                edges[++count] = at;
                mayOpen = true;
            } else if (bytes[at] == '"' && mayOpen) {
                int close = at + 1;
                while (close < end && bytes[close] != '"') {
                    close++;
                }
                at = close < end ? close : at;
            } else if (bytes[at] != ' ') {
                mayOpen = false;
            }
        }
        return count;
    }

    public int size() {
        return size;
    }

    /** The size without the empty cells at the end, which spreadsheets add. */
    public int filledSize() {
        int filled = size;
        while (filled > 0 && isEmpty(filled - 1)) {
            filled--;
        }
        return filled;
    }

    public boolean isEmpty(int cell) {
        return !has(cell) || start(cell) == edge(cell + 1);
    }

    /** 0 for an empty cell. */
    public int firstByte(int cell) {
        if (!has(cell)) {
            return 0;
        }
        int start = start(cell);
        return start == edge(cell + 1) ? 0 : bytes[start];
    }

    /** NaN if the cell holds no number. */
    public double number(int cell) {
        if (!has(cell)) {
            return Double.NaN;
        }
        if (parsed != null && cell < numberPlaces.length && numberPlaces[cell] >= 0) {
            return parsed[firstParsed + numberPlaces[cell]];
        }
        askedNumbers.set(cell);
        require(cell);
        return numberBetween(bytes, edge(cell), edge(cell + 1), numbers);
    }

    static double numberBetween(byte[] bytes, int leftEdge, int rightEdge, Numbers numbers) {
        int start = afterPadding(bytes, leftEdge + 1, rightEdge);
        return numbers.parse(bytes, start, beforePadding(bytes, start, rightEdge));
    }

    /** Every digit of a cell that {@link #number} can read. */
    BigDecimal exactNumber(int cell) {
        return numbers.parseExactly(text(cell));
    }

    public boolean holds(int cell, byte[] content) {
        if (!has(cell)) {
            return content.length == 0;
        }
        int start = start(cell);
        return Arrays.equals(bytes, start, end(cell, start), content, 0, content.length);
    }

    /** Whether the cell is this word of small ASCII letters, in any case. */
    boolean spells(int cell, String word) {
        int start = start(cell);
        boolean isSame = end(cell, start) - start == word.length();
        for (int i = 0; isSame && i < word.length(); i++) {
            isSame = (bytes[start + i] | ' ') == word.charAt(i);
        }
        return isSame;
    }

    /** Whether the cell ends in this ending of small ASCII letters and dots, in any case. */
    public boolean endsWith(int cell, String ending) {
        int start = has(cell) ? start(cell) : 0;
        int at = has(cell) ? end(cell, start) - ending.length() : -1;
        boolean isSame = at >= start;
        for (int i = 0; isSame && i < ending.length(); i++) {
            isSame = (bytes[at + i] | ' ') == ending.charAt(i);
        }
        return isSame;
    }

    /** Makes one cell of several, which a delimiter in unquoted text had cut apart. */
    public void join(int first, int last) {
        split(bytes, edge(0) + 1, lineEnd);
        System.arraycopy(edges, last + 1, edges, first + 1, size - last);
        size -= last - first;
        known = size;
        cellsSeenAsText = Integer.MAX_VALUE;
    }

    int hash(int cell) {
        int hash = 0;
        if (has(cell)) {
            int start = start(cell);
            for (int at = end(cell, start) - 1; at >= start; at--) {
                hash = 31 * hash + bytes[at];
            }
        }
        return hash;
    }

    public byte[] content(int cell) {
        return has(cell) ? Arrays.copyOfRange(bytes, start(cell), end(cell, start(cell))) : new byte[0];
    }

    public String text(int cell) {
        return Words.oneLine(new String(content(cell), UTF_8).replace("\"\"", "\""));
    }

    public List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int cell = 0, filled = filledSize(); cell < filled; cell++) {
            texts.add(text(cell));
        }
        return texts;
    }

    private boolean has(int cell) {
        return cell >= 0 && cell < size;
    }

    int edge(int index) {
        return edges[firstEdge + index];
    }

    private void require(int cell) {
        if (cell >= known) {
            split(bytes, edge(0) + 1, lineEnd);
        }
        askedCells = Math.max(askedCells, cell + 1);
    }

    private int start(int cell) {
        cellsSeenAsText = Math.max(cellsSeenAsText, cell + 1);
        require(cell);
        return afterPadding(bytes, edge(cell) + 1, edge(cell + 1));
    }

    private int end(int cell, int start) {
        return beforePadding(bytes, start, edge(cell + 1));
    }

    private static int afterPadding(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && isPadding(bytes[at])) {
            at++;
        }
        return at;
    }

    private static int beforePadding(byte[] bytes, int start, int end) {
        int at = end;
        while (at > start && isPadding(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private static boolean isPadding(byte b) {
        return b == '"' || (b >= 0 && b <= ' ');
    }
}
