package dev.frametail.logs.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A channel's values while they are read, kept in blocks so that growing neither copies nor doubles them. */
final class FloatColumn {
    private static final int BLOCK = 1 << 13;

    private final List<float[]> fullBlocks = new ArrayList<>();
    private float[] block = new float[0];
    private int filled;

    void add(float value) {
        if (filled == block.length) {
            makeRoom();
        }
        block[filled++] = value;
    }

    float last() {
        return block[filled - 1];
    }

    void setLast(float value) {
        block[filled - 1] = value;
    }

    /** Gives up all values, and is empty afterwards. */
    float[] takeAll() {
        float[] values = new float[fullBlocks.size() * BLOCK + filled];
        for (int i = 0; i < fullBlocks.size(); i++) {
            System.arraycopy(fullBlocks.get(i), 0, values, i * BLOCK, BLOCK);
        }
        System.arraycopy(block, 0, values, values.length - filled, filled);
        fullBlocks.clear();
        block = new float[0];
        filled = 0;
        return values;
    }

    /** The first block starts small, as a log may have thousands of streams with a few rows each. */
    private void makeRoom() {
        if (filled < BLOCK) {
            block = Arrays.copyOf(block, Math.max(16, 2 * filled));
        } else {
            fullBlocks.add(block);
            block = new float[BLOCK];
            filled = 0;
        }
    }
}
