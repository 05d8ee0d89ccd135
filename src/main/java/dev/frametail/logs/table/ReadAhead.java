package dev.frametail.logs.table;

import dev.frametail.logs.Lines;
import dev.frametail.recording.InOrder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Has the rest of a table split on the other cores, and hands its rows over in their order. Whatever depends on earlier
 * rows stays with the one thread that takes them, so that the result cannot depend on where a block ends.
 */
final class ReadAhead {
    /** The thread that takes the rows cannot keep more than a few others busy. */
    private static final int BLOCKS_AHEAD = 6;

    private final Lines lines;
    private final TableLayout layout;
    private final Row.Wanted wanted;
    private final InOrder<RowBlock> ahead = new InOrder<>();
    private final Deque<RowBlock> spare = new ArrayDeque<>();
    private @Nullable RowBlock current;
    private int blocksToSplitHere;

    /** @param firstBlocks how many the taking thread splits itself, before it asks any other */
    ReadAhead(Lines lines, TableLayout layout, Row.Wanted wanted, int firstBlocks) {
        blocksToSplitHere = firstBlocks;
        this.lines = lines;
        this.layout = layout;
        this.wanted = wanted;
    }

    /** False if the next line has to come from {@link Lines#next}: it is very long, or has no end, or there is none. */
    boolean next(Row row) throws IOException {
        while (current == null || !current.next(row)) {
            if (!nextBlock()) {
                return false;
            }
        }
        lines.countTakenLine();
        return true;
    }

    /** Takes the next line only if it has as many cells as the last one, and begins with the same {@code cells}. */
    boolean nextIfAlike(Row row, int cells) {
        boolean isAlike = current != null && current.nextBeginsAlike(cells) && current.next(row);
        if (isAlike) {
            lines.countTakenLine();
        }
        return isAlike;
    }

    private boolean nextBlock() throws IOException {
        if (blocksToSplitHere > 0) {
            blocksToSplitHere--;
            RowBlock block = current == null ? new RowBlock(lines, layout, wanted) : current;
            current = block.fill(lines) ? block.split() : null;
            return current != null;
        }
        if (current != null) {
            spare.push(current);
        }
        while (ahead.size() < BLOCKS_AHEAD) {
            RowBlock block = spare.isEmpty() ? new RowBlock(lines, layout, wanted) : spare.pop();
            if (!block.fill(lines)) {
                spare.push(block);
                break;
            }
            ahead.start(block::split);
        }
        current = ahead.size() == 0 ? null : ahead.take();
        return current != null;
    }
}
