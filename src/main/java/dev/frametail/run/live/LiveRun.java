package dev.frametail.run.live;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Rows;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.Refusal;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunLimits;
import dev.frametail.run.RunState;
import dev.frametail.run.RunView;
import dev.frametail.run.metrics.FrameCounter;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.ChunkStore;
import dev.frametail.run.store.Lease;
import dev.frametail.stats.Second;
import dev.frametail.stats.Tally;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A run in memory: takes batches in order, counts each interval once, and keeps its figures. */
final class LiveRun {
    /** Bounds what one run holds while the database is away: four hours at 60 FPS. */
    private static final int MAX_BACKLOG = 1_000_000;

    /** A few long intervals can complete days of timeline, which would be megabytes in one answer. */
    private static final int MAX_SECONDS_PER_ANSWER = 7200;

    private static final int FAR_AHEAD_BYTES = 8 << 20;
    private static final int FIXED_BYTES = 1024;

    private final RunHeader header;
    private final Lease lease;
    private final boolean stored;
    private final Tally tally;
    private final UncommittedFrames backlog;
    private final LiveMarks marks = new LiveMarks();
    private final Set<Channel> channels = new TreeSet<>();
    private final MemoryBudget.Share memory;
    private final FrameCounter frameCounter;
    private final long fixedBytes;
    private int secondsSent;

    /** @param tally what the database already holds of the run */
    LiveRun(RunHeader header, int epoch, boolean stored, Tally tally, MemoryBudget.Share memory, RunMetrics metrics) {
        this.header = header;
        this.lease = new Lease(header.id(), epoch);
        this.stored = stored;
        this.tally = tally;
        this.backlog = new UncommittedFrames(tally.intervals());
        this.memory = memory;
        this.frameCounter = metrics.framesOf(header.options());
        this.fixedBytes = FIXED_BYTES + header.options().heapBytes();
        this.secondsSent = tally.timeline().length();
        account();
    }

    /**
     * Adds the part of a batch that is new, and gives its size.
     *
     * @throws Refusal and then adds none of it
     */
    int accept(long offset, Rows rows, RunLimits limits) {
        long[] intervalsNanos = rows.intervalsNanos();
        requireReceived(offset);
        long received = received();
        if (offset + intervalsNanos.length <= received) {
            return 0;
        }
        int first = (int) (received - offset);
        requireRoomFor(intervalsNanos, first, limits);
        for (int i = first; i < intervalsNanos.length; i++) {
            tally.add(intervalsNanos[i]);
        }
        // A counter cannot go back, so each frame is judged a hitch or not once, by the median of this moment.
        frameCounter.count(intervalsNanos, first, tally.hitchAboveNanos());
        if (stored) {
            // A socket keeps to the number of timers, but a run can be resumed on another with other ones.
            for (Channel channel : rows.channels().keySet()) {
                if (channel.fitsBeside(channels)) {
                    channels.add(channel);
                }
            }
            backlog.append(rows.withOnly(channels), first);
        }
        account();
        return intervalsNanos.length - first;
    }

    void requireReceived(long offset) {
        if (offset > received()) {
            throw new Refusal(
                    Refusal.Code.GAP,
                    "The offset is " + offset + ", but only " + received() + " intervals were received.");
        }
    }

    private void requireRoomFor(long[] intervalsNanos, int first, RunLimits limits) {
        if (received() + intervalsNanos.length - first > limits.maxIntervals()) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    String.format(
                            Locale.ROOT, "A run holds at most %,d frames (max-run-frames).", limits.maxIntervals()));
        }
        long nanosLeft = limits.maxDuration().toNanos() - tally.durationNanos();
        for (int i = first; i < intervalsNanos.length && nanosLeft >= 0; i++) {
            nanosLeft -= header.options().rules().keeps(intervalsNanos[i]) ? intervalsNanos[i] : 0;
        }
        if (nanosLeft < 0) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    "A run lasts at most " + limits.maxDuration().toHours() + " hours (max-run-hours).");
        }
        if (backlog.size() >= MAX_BACKLOG) {
            throw new Refusal(
                    Refusal.Code.OVERLOADED, "The database has fallen too far behind this run. Try again shortly.");
        }
        memory.requireRoom();
    }

    /** Says whether the mark is new, and so still to be committed. */
    boolean addMark(Mark mark) {
        requireReceived(mark.row());
        memory.requireRoom();
        boolean isNew = stored && marks.add(mark);
        account();
        return isNew;
    }

    /** Those that were stored before this node took the run over. */
    void restoreChannels(Set<Channel> found) {
        channels.addAll(found);
    }

    LiveMarks marks() {
        return marks;
    }

    void committed(int count) {
        backlog.dropCommitted(count);
        account();
    }

    /** Makes the next answer repeat the timeline from the given second, if one is given. */
    void resendFrom(@Nullable Integer second) {
        if (second != null) {
            secondsSent = Math.min(second, tally.timeline().length());
        }
    }

    Answer.Progress progress() {
        return new Answer.Progress(received(), durable(), tally.stats(), tally.missedRefreshes(), unsentSeconds());
    }

    Answer.Result result() {
        return new Answer.Result(header.id(), tally.stats(), tally.missedRefreshes(), unsentSeconds());
    }

    RunView view(RunState state) {
        return RunView.of(header, state, tally, channels, null, List.of());
    }

    /** Gives the run's memory back to the budget. */
    void discard() {
        memory.close();
    }

    RunHeader header() {
        return header;
    }

    Lease lease() {
        return lease;
    }

    UncommittedFrames backlog() {
        return backlog;
    }

    boolean isStored() {
        return stored;
    }

    /** Whether the client is so far ahead of the database that it should wait for it before its next batch is read. */
    boolean isFarAhead() {
        return backlog.size() >= 2 * ChunkStore.PAGE || backlog.heapBytes() >= FAR_AHEAD_BYTES;
    }

    long received() {
        return tally.intervals();
    }

    long durable() {
        return backlog.durable();
    }

    private List<Second> unsentSeconds() {
        List<Second> seconds = tally.timeline().from(secondsSent, MAX_SECONDS_PER_ANSWER);
        secondsSent += seconds.size();
        return seconds;
    }

    private void account() {
        memory.resize(fixedBytes + tally.heapBytes() + backlog.heapBytes() + marks.heapBytes());
    }
}
