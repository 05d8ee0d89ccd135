package dev.frametail.job;

import dev.frametail.recording.Recording;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.Refusal;
import java.time.Duration;
import java.util.List;

/**
 * One job's part of the memory budget, reserved before it is used. <em>Held</em> bytes add up until the job ends.
 * <em>Borrowed</em> bytes are for the current step, and the next step's replace them.
 *
 * <p>A call waits up to 10 s for other jobs to release memory, and then throws a {@link Refusal}.
 */
public final class MemoryReservation {
    /** A distribution in which no two frames are alike. */
    private static final long ANALYSIS_BYTES_PER_FRAME = 24;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final MemoryBudget.Share share;
    private final long budgetBytes;
    private long heldBytes;
    private long borrowedBytes;
    private long limitBytes = Long.MAX_VALUE;
    private String limitMessage = "";

    MemoryReservation(MemoryBudget.Share share, long budgetBytes) {
        this.share = share;
        this.budgetBytes = budgetBytes;
    }

    public static long bytesOf(List<Recording> recordings) {
        return recordings.stream().mapToLong(one -> 4096 + one.heapBytes()).sum();
    }

    /** From now on, more than this is refused as too large, even if the budget has it. */
    public void limitTo(long bytes, String message) {
        limitBytes = bytes;
        limitMessage = message;
    }

    /** Whether this much is to be had beside a full cache, so that something optional may be planned on it. */
    public boolean canCountOn(long bytes) {
        return bytes <= dependableBytes();
    }

    /** A negative amount releases some. */
    public void hold(long moreBytes) {
        heldBytes += moreBytes;
        borrow(borrowedBytes);
    }

    /** Holds what has just been read, in place of what was borrowed to read it. */
    public void hold(List<Recording> recordings) {
        borrowedBytes = 0;
        hold(bytesOf(recordings));
    }

    public void borrow(long bytes) {
        if (heldBytes + bytes > limitBytes) {
            throw new Refusal(Refusal.Code.TOO_LARGE, limitMessage);
        }
        share.reserve(heldBytes + bytes, TIMEOUT);
        borrowedBytes = bytes;
    }

    /**
     * For a step that alternates with the current one and takes only a little more. It asks for no more than the job
     * {@linkplain #canCountOn can count on}, so that such a step is not the reason for a refusal.
     */
    public void borrowMoreIfSpare(long bytes) {
        borrow(Math.max(borrowedBytes, Math.min(bytes, dependableBytes() - heldBytes)));
    }

    public void toAnalyse(long frames) {
        borrow(frames * ANALYSIS_BYTES_PER_FRAME);
    }

    public void releaseAll() {
        heldBytes = 0;
        borrow(0);
    }

    private long dependableBytes() {
        return budgetBytes / 5 * 3;
    }
}
