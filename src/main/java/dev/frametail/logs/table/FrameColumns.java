package dev.frametail.logs.table;

import dev.frametail.logs.Column;
import dev.frametail.logs.Unit;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** The frames of one stream as the log has them, with their channels. */
public final class FrameColumns {
    private static final int MOST_ROWS_OF_TOTALS = 8;

    /** With fewer, a last frame could well be as long as the others together. */
    private static final int FEWEST_FRAMES_ABOVE_A_SUM = 20;

    private final Column intervals = new Column();
    private final Column clocks = new Column();
    private final List<ChannelColumns.Entry> channels;
    private final FloatColumn[] channelValues;
    private final List<Mark> marks = new ArrayList<>();
    private long generated;
    private long dropped;
    private long repeats;
    private int rowsOfLast;
    private double smallestStep = Double.POSITIVE_INFINITY;
    private long standstills;
    private double firstClock = Double.NaN;
    private double lastClock = Double.NaN;
    private double clockSpan;
    private long backwardSteps;
    private long firstBackwardPlace;
    private double longestStep;
    private int longestStepRow = -1;
    private long longestStepPlace;
    private long firstPlace;
    private int junkRow = -1;
    private int firstOfTotals = Integer.MAX_VALUE;

    public FrameColumns(ChannelColumns channels) {
        this.channels = channels.entries();
        channelValues = new FloatColumn[this.channels.size()];
        Arrays.setAll(channelValues, channel -> new FloatColumn());
    }

    /** Adds a frame. Its place is where the user finds it: its line, or its number. */
    public void add(double interval, double clock, boolean isGenerated, float[] values, long place) {
        for (int i = 0; i < values.length; i++) {
            channelValues[i].add(values[i]);
        }
        intervals.add(interval);
        rowsOfLast = 1;
        generated += isGenerated ? 1 : 0;
        if (Double.isFinite(clock)) {
            if (Double.isNaN(firstClock)) {
                firstClock = clock;
                firstPlace = place;
            } else if (clock >= lastClock) {
                clockSpan += clock - lastClock;
                if (clock == lastClock) {
                    standstills++;
                } else if (clock - lastClock < smallestStep) {
                    smallestStep = clock - lastClock;
                }
                if (clock - lastClock > longestStep) {
                    longestStep = clock - lastClock;
                    longestStepRow = intervals.size() - 1;
                    longestStepPlace = place;
                }
            } else if (backwardSteps++ == 0) {
                firstBackwardPlace = place;
            }
            lastClock = clock;
            while (clocks.size() < intervals.size()) {
                clocks.add(clock);
            }
        }
    }

    /** Takes over the frames that follow these. */
    void append(FrameColumns later, boolean rejectsFirst) {
        float[][] laterValues =
                Arrays.stream(later.channelValues).map(FloatColumn::takeAll).toArray(float[][]::new);
        float[] values = new float[laterValues.length];
        for (int row = 0; row < later.size(); row++) {
            for (int i = 0; i < values.length; i++) {
                values[i] = laterValues[i][row];
            }
            long place = row == 0
                    ? later.firstPlace
                    : row == later.longestStepRow ? later.longestStepPlace : later.firstBackwardPlace;
            add(
                    row == 0 && rejectsFirst ? Double.NaN : later.intervals.get(row),
                    later.clocks.get(row),
                    false,
                    values,
                    place);
        }
        generated += later.generated;
        dropped += later.dropped;
        repeats += later.repeats;
    }

    /** Takes a row that repeats the last frame's present for one more displayed frame. */
    void addRepeat(boolean isGenerated, float[] values) {
        repeats++;
        rowsOfLast++;
        generated += isGenerated ? 1 : 0;
        for (int i = 0; i < values.length; i++) {
            float before = channelValues[i].last();
            float merged = Float.isNaN(before) || Float.isNaN(values[i])
                    ? Float.isNaN(before) ? values[i] : before
                    : merged(channels.get(i).channel(), before, values[i], isGenerated);
            channelValues[i].setLast(merged);
        }
    }

    private float merged(Channel channel, float before, float value, boolean isGenerated) {
        if (channel == Channel.GENERATED) {
            return before + (value - before) / rowsOfLast;
        }
        return channel == Channel.DISPLAYED ? before + value : isGenerated ? before : value;
    }

    /** Begins a section with the next frame. */
    void mark(String name) {
        marks.add(new Mark(size(), name, null));
    }

    List<Mark> marks() {
        return List.copyOf(marks);
    }

    public void countDropped() {
        dropped++;
    }

    /**
     * Rejects a first interval that was timed from long before the log, and says whether it did. Logging starts in the
     * middle of a frame, so one that is a little longer than its own clock reading is real.
     */
    boolean rejectJunkStart(Unit unit, Unit clockUnit) {
        int first = 0;
        while (first < size() && !(intervals.get(first) > 0)) {
            first++;
        }
        int others = size() - first - 1;
        double restMs = 0;
        for (int i = first + 1; i < size(); i++) {
            restMs += Nanos.toMs((double) nanos(i, unit));
        }
        double longestMs =
                Double.isNaN(firstClock) ? restMs : Math.max(clockUnit.toMs(clocks.get(first)), 2 * restMs / others);
        boolean isJunk = others > 1 && longestMs > 0 && unit.toMs(intervals.get(first)) > longestMs;
        junkRow = isJunk ? first : -1;
        return isJunk;
    }

    /** Rejects the last few rows if one of them is the sum of all above them, as in a spreadsheet. Says how many. */
    int rejectTotals() {
        int from = Math.max(FEWEST_FRAMES_ABOVE_A_SUM, size() - MOST_ROWS_OF_TOTALS);
        double largest = 0;
        for (int row = from; row < size(); row++) {
            largest = intervals.get(row) > largest ? intervals.get(row) : largest;
        }
        double sum = 0;
        for (int row = 0; row < size() && sum <= 2 * largest; row++) {
            // The sum may be rounded, but to much less than a frame.
            if (row >= from && intervals.get(row) > 0 && Math.abs(largest - sum) < sum / row / 10) {
                firstOfTotals = row;
                return size() - row;
            }
            sum += intervals.get(row) > 0 ? intervals.get(row) : 0;
        }
        return 0;
    }

    Frames frames(Unit unit) {
        long[] intervalsNanos = new long[size()];
        for (int i = 0; i < intervalsNanos.length; i++) {
            intervalsNanos[i] = nanos(i, unit);
        }
        return Frames.of(intervalsNanos, Rules.CAPTURE);
    }

    /** Gives up each channel that has measurements, from the first of its columns that does. */
    void handOverChannels(BiConsumer<ChannelColumns.Entry, float[]> taker) {
        Set<Channel> taken = new TreeSet<>();
        for (int i = 0; i < channelValues.length; i++) {
            float[] values = channelValues[i].takeAll();
            Channel channel = channels.get(i).channel();
            if (channel.isMeasuredIn(values) && taken.add(channel)) {
                taker.accept(channels.get(i), values);
            }
        }
    }

    /** When each sample ended, never falling, counted from the start of the log or else of its first frame. */
    long[] sampledAtNanos(Unit unit, Unit clockUnit, boolean clockStartsWithLog) {
        long[] times = new long[size()];
        int count = 0;
        double ms = clockStartsWithLog ? clockUnit.toMs(firstClock) : Nanos.toMs((double) nanos(0, unit));
        for (int i = 0; i < times.length; i++) {
            double step = i == 0 ? 0 : clocks.get(i) - clocks.get(i - 1);
            ms += step > 0 ? clockUnit.toMs(step) : 0;
            if (Rules.CAPTURE.keeps(nanos(i, unit))) {
                times[count++] = Math.round(Math.max(0, ms) * Nanos.PER_MS);
            }
        }
        return Arrays.copyOf(times, count);
    }

    private long nanos(int index, Unit unit) {
        return index == junkRow || index >= firstOfTotals ? 0 : Nanos.fromMs(unit.toMs(intervals.get(index)));
    }

    double interval(int row) {
        return intervals.get(row);
    }

    void setInterval(int row, double interval) {
        intervals.set(row, interval);
    }

    double[] clock() {
        return IntStream.range(0, size()).mapToDouble(clocks::get).toArray();
    }

    /** How far the clock moved from the row before to this one. */
    double clockStep(int row) {
        return clocks.get(row) - clocks.get(row - 1);
    }

    /** Only the place of the clock's longest step is kept. */
    String nameOf(int row, String place) {
        return row == longestStepRow ? place + " " + longestStepPlace : "frame " + (row + 1);
    }

    int size() {
        return intervals.size();
    }

    long generated() {
        return generated;
    }

    long dropped() {
        return dropped;
    }

    long repeats() {
        return repeats;
    }

    /** The step of a clock that is coarser than the frames, such as one of whole seconds; else 0. */
    double clockResolution() {
        return standstills > 0 && clockSpan > 0 ? smallestStep : 0;
    }

    /** How far the clock moved forward, in its own unit. */
    double clockSpan() {
        return clockSpan;
    }

    /** How many rows have the same clock reading as the one before. */
    long standstills() {
        return standstills;
    }

    long backwardSteps() {
        return backwardSteps;
    }

    long firstBackwardPlace() {
        return firstBackwardPlace;
    }
}
