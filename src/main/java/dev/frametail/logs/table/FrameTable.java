package dev.frametail.logs.table;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.Lines;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.recording.Condition;
import dev.frametail.recording.Mark;
import dev.frametail.recording.PresentMode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cursor over the frames of a table, which has each as soon as its line is whole and keeps none of them. */
final class FrameTable implements ChannelColumns.Cells {
    private static final int ROWS_TO_LEARN_MARK = 20;

    private final boolean isDisplayed;
    private final Lines lines;
    private final TableLayout layout;
    private final TableFormat format;
    private final TimeColumn time;
    private final ClockReader clock;
    private final Row row;
    private final RowCheck check;
    private final SwapChains swapChains;
    private final LeftOut leftOut = new LeftOut();
    private final Map<SwapChains.Chain, BigDecimal> lastTimestamps = new HashMap<>();
    private final Map<SwapChains.Chain, Conditions> conditions = new HashMap<>();
    private final ChannelColumns channels;
    private final float[] channelValues;
    private @Nullable ReadAhead ahead;
    private long rowsSeen;

    /** How many of the last line's first cells showed that it is a row of frames, and whose. The most, if it is none. */
    private int decidingCells = Integer.MAX_VALUE;

    private SwapChains.@Nullable Chain chain;
    private double interval;
    private double clockValue;
    private boolean isGenerated;
    private boolean isRepeat;
    private byte[] lastModeName = {};
    private double lastMode = Double.NaN;
    private double compositorInterval = Double.NaN;
    private SwapChains.@Nullable Chain lastChain;
    private boolean isCompositor;
    private byte[] lastMark = {};
    private @Nullable String mark;
    private long marks;

    FrameTable(Source source, Lines lines, TableLayout layout) {
        if (source.wantsDisplayed() && !layout.format().logsPresents()) {
            throw source.invalid(
                    "does not say when frames reached the screen, which the displayed timing needs", "timing");
        }
        isDisplayed = source.wantsDisplayed();
        this.lines = lines;
        this.layout = layout;
        format = layout.format();
        time = format.time();
        clock = new ClockReader(time.holdsTimestamps() ? Clock.orderOnly(time.index()) : format.clock());
        row = new Row(lines, layout.delimiter(), layout.numbers());
        check = new RowCheck(source, layout, row);
        swapChains = format.swapChains(source);
        channels = format.channels(layout.header(), source.channels());
        channelValues = new float[channels.entries().size()];
    }

    /** Call once the first rows, of which every cell is looked at, have been read. */
    void watchWantedCells() {
        row.forgetAsked();
    }

    /** From now on lines are read ahead, with the cells ready that the watched rows needed. Not for a growing log. */
    void readAhead(int firstBlocks) {
        if (rowsSeen >= ROWS_TO_LEARN_MARK) {
            ahead = new ReadAhead(lines, layout, row.settleWanted(), firstBlocks);
        }
    }

    /** Reads one more line, which may hold a frame. False at the end of the table. */
    boolean advance() throws IOException {
        chain = null;
        decidingCells = Integer.MAX_VALUE;
        if (ahead == null || !ahead.next(row)) {
            if (!lines.next()) {
                return false;
            }
            if (lines.isTooLong()) {
                leftOut.add(LeftOut.Cause.TOO_LONG, lines.number());
                return true;
            }
            row.split();
        }
        format.repair(row);
        if (rowsSeen++ < ROWS_TO_LEARN_MARK && !layout.numbers().knowsMark() && check.fitsHeader()) {
            layout.numbers().learnFrom(row.texts());
        }
        checkRow(format.value(row));
        return true;
    }

    /**
     * The same as {@link #advance}, if the next line begins as the last did in all the cells that its checks looked at.
     * They would come out the same, and are skipped. False, and nothing is read, for any other line.
     */
    boolean advanceIfAlike() {
        if (ahead == null || !ahead.nextIfAlike(row, decidingCells)) {
            return false;
        }
        chain = null;
        double value = format.value(row);
        if (Double.isNaN(value)) {
            checkRow(value);
            decidingCells = Integer.MAX_VALUE;
        } else {
            readFrame(swapChains.addToLast(), value);
        }
        return true;
    }

    private void checkRow(double value) {
        if (Double.isNaN(value) && row.filledSize() == 0) {
            return;
        }
        LeftOut.Cause cause = check.causeToLeaveOut(value, lines);
        if (cause != null) {
            leftOut.add(cause, lines.number());
            return;
        }
        SwapChains.Chain stream = swapChains.add(row);
        decidingCells = row.cellsSeenAsText();
        if (stream.rows() == 1) {
            conditions.put(stream, format.conditions(row));
        }
        readFrame(stream, value);
    }

    private void readFrame(SwapChains.Chain stream, double value) {
        if (format.isLeftOutAsNotShown(row) || (isDisplayed && Double.isNaN(value))) {
            return;
        }
        interval = value;
        if (time.holdsTimestamps() && !Double.isNaN(value)) {
            // As doubles, timestamps since 1970 would lose the digits that their differences are made of.
            BigDecimal now = row.exactNumber(time.index());
            BigDecimal before = lastTimestamps.put(stream, now);
            if (before == null) {
                return;
            }
            interval = now.subtract(before, MathContext.DECIMAL128).doubleValue();
        }
        chain = stream;
        clockValue = clock.read(row);
        isGenerated = format.isGenerated(row);
        isRepeat = !isDisplayed && stream.repeats(clockValue, interval, isGenerated);
        if (format.markColumn() != Header.ABSENT) {
            readMark(format.markColumn());
        }
        if (channelValues.length > 0) {
            followCompositor(stream);
            channels.read(this, channelValues);
            stream.carried = row.number(channels.carriedColumn());
        }
    }

    /** A program may name its section in every row. */
    private void readMark(int column) {
        mark = null;
        if (row.holds(column, lastMark)) {
            return;
        }
        lastMark = row.content(column);
        String name = row.text(column).strip();
        if (!Numbers.isMissing(name) && marks++ < Mark.MOST_OF_A_KIND) {
            int length = Math.min(name.codePointCount(0, name.length()), Mark.LONGEST_TEXT);
            mark = name.substring(0, name.offsetByCodePoints(0, length));
        }
    }

    /** The name of the section that begins with this frame, if one does. */
    @Nullable
    String mark() {
        return mark;
    }

    /** Null unless there are more marks than a run keeps. */
    @Nullable
    String noteOnMarks() {
        return marks > Mark.MOST_OF_A_KIND
                ? "Kept the first " + Mark.MOST_OF_A_KIND + " of " + marks + " marks."
                : null;
    }

    /** Of several frames of the compositor in a row, the longest is kept. */
    private void followCompositor(SwapChains.Chain stream) {
        boolean wasCompositor = isCompositor;
        if (stream != lastChain) {
            lastChain = stream;
            isCompositor = stream.isCompositor();
        }
        if (isCompositor && !(wasCompositor && compositorInterval > interval)) {
            compositorInterval = interval;
        }
    }

    /** Whether the line holds a frame, which the methods below then describe. */
    boolean hasFrame() {
        return chain != null;
    }

    SwapChains.Chain chain() {
        return Objects.requireNonNull(chain);
    }

    /** In the format's {@link TableFormat#unit}; NaN where the log has none. */
    @Override
    public double interval() {
        return interval;
    }

    @Override
    public double number(int column) {
        return row.number(column);
    }

    @Override
    public double carried() {
        return chain().carried;
    }

    @Override
    public boolean isGenerated() {
        return isGenerated;
    }

    @Override
    public double presentMode(int column) {
        if (!row.holds(column, lastModeName)) {
            lastModeName = row.content(column);
            lastMode = PresentMode.codeOf(row.text(column));
        }
        return lastMode;
    }

    @Override
    public double compositorInterval() {
        return isCompositor ? Double.NaN : compositorInterval;
    }

    /** As the log has it; NaN where it has none. */
    double clockValue() {
        return clockValue;
    }

    /** Whether the row is one more displayed frame of the present before it, and so no interval of its own. */
    boolean isRepeat() {
        return isRepeat;
    }

    boolean isDropped() {
        return format.isDropped(row);
    }

    /** One for each entry of {@link #channels}. */
    float[] channelValues() {
        return channelValues;
    }

    ChannelColumns channels() {
        return channels;
    }

    TableLayout layout() {
        return layout;
    }

    Clock clock() {
        return clock.clock();
    }

    SwapChains swapChains() {
        return swapChains;
    }

    LeftOut leftOut() {
        return leftOut;
    }

    Conditions conditionsOf(SwapChains.Chain stream) {
        return Objects.requireNonNull(conditions.get(stream)).with(Condition.APPLICATION, stream.application());
    }
}
