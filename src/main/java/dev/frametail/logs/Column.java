package dev.frametail.logs;

import java.util.Arrays;

/** A growing list of doubles, kept in blocks so that growing neither copies nor doubles it. */
public final class Column {
    private static final int BLOCK_BITS = 13;
    private static final int BLOCK = 1 << BLOCK_BITS;

    private double[][] blocks = {new double[16]};
    private int size;

    public void add(double value) {
        int block = size >>> BLOCK_BITS;
        int place = size & (BLOCK - 1);
        if (block == blocks.length) {
            blocks = Arrays.copyOf(blocks, block + 1);
            blocks[block] = new double[BLOCK];
        } else if (place == blocks[block].length) {
            blocks[block] = Arrays.copyOf(blocks[block], 2 * place);
        }
        blocks[block][place] = value;
        size++;
    }

    public void set(int index, double value) {
        blocks[index >>> BLOCK_BITS][index & (BLOCK - 1)] = value;
    }

    /** NaN beyond the end. */
    public double get(int index) {
        return index < size ? blocks[index >>> BLOCK_BITS][index & (BLOCK - 1)] : Double.NaN;
    }

    /** The indexes in the order of their values, and equal values in the order in which they were added. */
    public int[] order() {
        double[] sorted = new double[size];
        Arrays.setAll(sorted, this::get);
        Arrays.sort(sorted);
        // The JDK sorts indexes by a key only as objects, which take several times the memory.
        long[] rankAndIndex = new long[size];
        Arrays.setAll(rankAndIndex, index -> (long) Arrays.binarySearch(sorted, get(index)) << Integer.SIZE | index);
        Arrays.sort(rankAndIndex);
        return Arrays.stream(rankAndIndex).mapToInt(both -> (int) both).toArray();
    }

    public int size() {
        return size;
    }
}
