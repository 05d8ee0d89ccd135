package dev.frametail.stats;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A node of {@link Distribution}'s trie. A leaf holds its entries itself. A branch holds only those that it has not yet
 * handed down, and its totals cover only those that it has.
 *
 * <p>The root branches on a value's bit length, which spares small values a chain of nodes for their leading zeros.
 * Every other node branches on the next four bits.
 */
final class Node {
    /** Where a child's count and sum stand in its pair of {@link #totals}; also which of them a walk measures. */
    static final int BY_COUNT = 0;

    static final int BY_SUM = 1;

    private static final int DIGIT_BITS = 4;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int ROOT = Integer.MAX_VALUE;
    /** The shift of a node whose entries all have one value, and which therefore never branches. */
    private static final int NO_BITS_LEFT = -1;

    private static final int FIRST_CAPACITY = 8;
    private static final int LEAF_CAPACITY = 128;
    private static final int BRANCH_CAPACITY = 512;
    private static final int NODE_BYTES = 56;
    private static final int BYTES_PER_CHILD = 20;
    private static final long[] NO_TOTALS = {};
    private static final @Nullable Node[] NO_CHILDREN = {};

    private final int shift;
    private long[] entries = new long[FIRST_CAPACITY];
    private int size;
    /** In a leaf, how many of the first entries are in order, with equal values merged. */
    private int sorted;

    private @Nullable Node[] children = NO_CHILDREN;
    private long[] totals = NO_TOTALS;

    private Node(int shift, Footprint footprint) {
        this.shift = shift;
        footprint.grow(NODE_BYTES + FIRST_CAPACITY * Long.BYTES);
    }

    static Node root(Footprint footprint) {
        return new Node(ROOT, footprint);
    }

    void add(long entry, Footprint footprint) {
        if (size == entries.length) {
            makeRoom(footprint);
        }
        entries[size++] = entry;
    }

    /** Walks down from the largest value until the count or the sum of what it passed reaches the target. */
    Tail tail(int measure, long target, Footprint footprint) {
        long count = 0;
        long sum = 0;
        Node node = this;
        while (node.settle(footprint)) {
            long[] totals = node.totals;
            int pair = totals.length - 2;
            while ((measure == BY_COUNT ? count : sum) + totals[pair + measure] < target) {
                count += totals[pair + BY_COUNT];
                sum += totals[pair + BY_SUM];
                pair -= 2;
            }
            node = node.child(pair / 2, footprint);
        }
        for (int i = node.size - 1; ; i--) {
            long value = Entry.value(node.entries[i]);
            long times = Entry.times(node.entries[i]);
            if (measure == BY_COUNT ? count + times >= target : sum + value * times >= target) {
                long taken = measure == BY_COUNT ? target - count : (target - sum - 1) / value + 1;
                return new Tail(count + taken, sum + value * taken, value);
            }
            count += times;
            sum += value * times;
        }
    }

    long countAbove(long value, Footprint footprint) {
        long count = 0;
        if (!settle(footprint)) {
            for (int i = size - 1; i >= 0 && Entry.value(entries[i]) > value; i--) {
                count += Entry.times(entries[i]);
            }
            return count;
        }
        int digit = digit(value);
        for (int above = digit + 1; above < children.length; above++) {
            count += totals[2 * above + BY_COUNT];
        }
        Node child = children[digit];
        return child == null ? count : count + child.countAbove(value, footprint);
    }

    void forEach(Distribution.ValueVisitor visitor, Footprint footprint) {
        settle(footprint);
        for (int i = 0; i < size; i++) {
            visitor.visit(Entry.value(entries[i]), Entry.times(entries[i]));
        }
        for (Node child : children) {
            if (child != null) {
                child.forEach(visitor, footprint);
            }
        }
    }

    /** Makes the node fit to be read, and says whether it is a branch. */
    private boolean settle(Footprint footprint) {
        if (isBranch()) {
            handDown(footprint);
            return true;
        }
        sortNewEntries();
        return false;
    }

    private boolean isBranch() {
        return children.length > 0;
    }

    private void makeRoom(Footprint footprint) {
        if (isBranch()) {
            if (size < BRANCH_CAPACITY) {
                resize(2 * size, footprint);
            } else {
                handDown(footprint);
            }
            return;
        }
        // Sorting pays only if it merges entries. Game logs hardly ever repeat a value, and so skip it.
        if (isRepeated(size - 1) || isRepeated(size - 2)) {
            sortNewEntries();
            if (size <= entries.length * 3 / 4) {
                return;
            }
        }
        if (entries.length < LEAF_CAPACITY || shift == NO_BITS_LEFT) {
            resize(2 * entries.length, footprint);
        } else {
            children = new Node[shift == ROOT ? Entry.VALUE_BITS + 1 : DIGITS];
            totals = new long[2 * children.length];
            footprint.grow((long) BYTES_PER_CHILD * children.length);
            handDown(footprint);
        }
    }

    private void resize(int capacity, Footprint footprint) {
        footprint.grow((long) (capacity - entries.length) * Long.BYTES);
        entries = Arrays.copyOf(entries, capacity);
    }

    private boolean isRepeated(int index) {
        long value = Entry.value(entries[index]);
        for (int i = 0; i < index; i++) {
            if (Entry.value(entries[i]) == value) {
                return true;
            }
        }
        return false;
    }

    private void handDown(Footprint footprint) {
        for (int i = 0; i < size; i++) {
            long entry = entries[i];
            int digit = digit(Entry.value(entry));
            totals[2 * digit + BY_COUNT] += Entry.times(entry);
            totals[2 * digit + BY_SUM] += Entry.sum(entry);
            child(digit, footprint).add(entry, footprint);
        }
        size = 0;
    }

    private int digit(long value) {
        return shift == ROOT ? Long.SIZE - Long.numberOfLeadingZeros(value) : (int) (value >>> shift) & (DIGITS - 1);
    }

    private Node child(int digit, Footprint footprint) {
        Node child = children[digit];
        if (child == null) {
            int bitsLeft = shift == ROOT ? digit - 1 : shift;
            child = new Node(bitsLeft > 0 ? Math.max(0, bitsLeft - DIGIT_BITS) : NO_BITS_LEFT, footprint);
            children[digit] = child;
        }
        return child;
    }

    private void sortNewEntries() {
        int end = sorted;
        for (int i = sorted; i < size; i++) {
            long entry = entries[i];
            int place = placeOf(Entry.value(entry), end);
            if (place < end && Entry.canMerge(entries[place], entry)) {
                entries[place] += Entry.times(entry);
            } else {
                System.arraycopy(entries, place, entries, place + 1, end - place);
                entries[place] = entry;
                end++;
            }
        }
        size = end;
        sorted = end;
    }

    /** The first of the sorted entries whose value is not below the given one. Arithmetic, as a branch would be a coin toss. */
    private int placeOf(long value, int end) {
        long key = Entry.of(value, 0);
        int low = 0;
        for (int span = end; span > 0; span >>= 1) {
            int isBelow = (int) ((entries[low + (span >> 1)] - key) >> 63);
            low += isBelow & (span - (span >> 1));
        }
        return low;
    }
}
