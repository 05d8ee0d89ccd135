package dev.frametail.analysis;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Two tools' logs of one and the same run, brought onto one clock by their frame-time patterns.
 *
 * @param offsetSeconds when the second log begins, on the first one's clock
 * @param match how alike the patterns are at that offset, up to 1
 * @param trustworthy whether they are alike enough, and clearly more so than at any other offset
 * @param first the figures of the first log, over the time that both cover
 * @param mismatches the seconds of the first log's clock in which the tools count different numbers of frames
 */
public record Alignment(
        double offsetSeconds,
        double match,
        boolean trustworthy,
        double overlapSeconds,
        Stats first,
        Stats second,
        List<Mismatch> mismatches) {
    private static final double GOOD_MATCH = 0.6;
    private static final double CLEAR_LEAD = 0.1;

    public record Mismatch(int second, int firstFrames, int secondFrames) {}

    public static Alignment of(Recording first, Recording second) {
        long[] firstEnds = endsOf(first);
        long[] secondEnds = endsOf(second);
        PatternMatch found = PatternMatch.between(firstEnds, secondEnds);
        long[] shiftedEnds =
                Arrays.stream(secondEnds).map(end -> end + found.offsetNanos()).toArray();
        long from = Math.max(0, found.offsetNanos());
        long to = Math.min(firstEnds[firstEnds.length - 1], shiftedEnds[shiftedEnds.length - 1]);

        int[] firstCounts = new int[(int) (to / Nanos.PER_SECOND) + 1];
        int[] secondCounts = new int[firstCounts.length];
        Stats firstStats = within(first, firstEnds, from, to, firstCounts);
        Stats secondStats = within(second, shiftedEnds, from, to, secondCounts);
        List<Mismatch> mismatches = new ArrayList<>();
        for (int i = 0; i < firstCounts.length; i++) {
            // A frame on the edge of a second can fall on either side of it.
            if (Math.abs(firstCounts[i] - secondCounts[i]) > 1) {
                mismatches.add(new Mismatch(i, firstCounts[i], secondCounts[i]));
            }
        }
        return new Alignment(
                (double) found.offsetNanos() / Nanos.PER_SECOND,
                found.match(),
                found.match() >= GOOD_MATCH && found.lead() >= CLEAR_LEAD,
                (double) (to - from) / Nanos.PER_SECOND,
                firstStats,
                secondStats,
                mismatches);
    }

    private static long[] endsOf(Recording recording) {
        if (recording.frames().sampledAtNanos() != null) {
            throw BadInputException.invalid(
                    recording.name() + ": a log of spot samples cannot be aligned; log every frame");
        }
        long[] ends = recording.frames().endNanos();
        if (ends.length < 20 || ends[ends.length - 1] > 48 * 3600 * Nanos.PER_SECOND) {
            throw BadInputException.invalid(
                    recording.name() + ": aligning takes a log of at least 20 frames and at most 48 hours");
        }
        return ends;
    }

    /** A frame is placed by its midpoint, so that a small error in the offset does not push it out of the overlap. */
    private static Stats within(Recording recording, long[] ends, long from, long to, int[] framesPerSecond) {
        Distribution frames = new Distribution();
        for (int i = 0; i < ends.length; i++) {
            long middle = ends[i] - recording.samplesNanos()[i] / 2;
            if (middle >= from && middle <= to) {
                frames.add(recording.samplesNanos()[i]);
                framesPerSecond[(int) (middle / Nanos.PER_SECOND)]++;
            }
        }
        return Stats.of(frames, 0);
    }
}
