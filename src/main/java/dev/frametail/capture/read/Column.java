package dev.frametail.capture.read;

import java.util.Arrays;

/** A growing list of doubles, kept in blocks so that growing neither copies nor doubles it. */
final class Column {
    private static final int BLOCK_BITS = 13;
    private static final int BLOCK = 1 << BLOCK_BITS;

    private double[][] blocks = {new double[16]};
    private int size;

    void add(double value) {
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

    /** NaN beyond the end. */
    double get(int index) {
        return index < size ? blocks[index >>> BLOCK_BITS][index & (BLOCK - 1)] : Double.NaN;
    }

    int size() {
        return size;
    }
}
