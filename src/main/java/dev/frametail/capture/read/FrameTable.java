package dev.frametail.capture.read;

import dev.frametail.capture.Condition;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Turns the rows of a table into frames, each as soon as its line is whole. It keeps none of them. */
final class FrameTable {
    private static final int ROWS_TO_LEARN_MARK = 20;

    private final boolean isDisplayed;
    private final Lines lines;
    private final Head head;
    private final TableFormat format;
    private final TimeColumn time;
    private final Clock clock;
    private final Row row;
    private final RowCheck check;
    private final Streams streams;
    private final LeftOut leftOut = new LeftOut();
    private final Map<Streams.Stream, BigDecimal> lastTimestamps = new HashMap<>();
    private final Map<Streams.Stream, Conditions> conditions = new HashMap<>();
    private long rowsSeen;

    @FunctionalInterface
    interface Listener {
        /**
         * Takes one frame.
         *
         * @param interval in the format's {@link TableFormat#unit}; NaN where the log has none
         * @param clock the log's own, as written; NaN where it has none
         */
        void frame(Streams.Stream stream, double interval, double clock, boolean isGenerated, long line);
    }

    private FrameTable(Source source, Lines lines, Head head) {
        isDisplayed = source.wantsDisplayed();
        this.lines = lines;
        this.head = head;
        format = head.format();
        time = format.time();
        clock = time.holdsTimestamps() ? Clock.orderOnly(time.index()) : format.clock();
        row = new Row(lines, head.delimiter(), head.numbers());
        check = new RowCheck(source, head, row);
        streams = format.streams(source);
    }

    /** Reads up to the first row of frames. */
    static FrameTable open(Source source, InputStream utf8) throws IOException {
        return open(source, new Lines(utf8));
    }

    static FrameTable open(Source source, Lines lines) throws IOException {
        Head head = Head.read(source, lines);
        if (source.wantsDisplayed() && !head.format().logsPresents()) {
            throw source.invalid("does not say when frames reached the screen, which --timing displayed needs");
        }
        return new FrameTable(source, lines, head);
    }

    /** Reads one more line, which may give a frame. False at the end of the table. */
    boolean advance(Listener listener) throws IOException {
        if (!lines.next()) {
            return false;
        }
        if (lines.isTooLong()) {
            leftOut.add(LeftOut.Cause.TOO_LONG, lines.number());
            return true;
        }
        row.split();
        if (rowsSeen++ < ROWS_TO_LEARN_MARK && !head.numbers().knowsMark() && check.fitsHeader()) {
            head.numbers().learnFrom(row.texts());
        }
        double value = format.value(row);
        if (Double.isNaN(value) && row.filledSize() == 0) {
            return true;
        }
        LeftOut.Cause cause = check.causeToLeaveOut(value, lines);
        if (cause == null) {
            deliver(value, listener);
        } else {
            leftOut.add(cause, lines.number());
        }
        return true;
    }

    private void deliver(double value, Listener listener) {
        Streams.Stream stream = streams.add(row);
        if (stream.rows() == 1) {
            conditions.put(stream, format.conditions(row));
        }
        if (format.isLeftOutAsNotShown(row) || (isDisplayed && Double.isNaN(value))) {
            return;
        }
        double interval = value;
        if (time.holdsTimestamps() && !Double.isNaN(value)) {
            // As doubles, timestamps since 1970 would lose the digits that their differences are made of.
            BigDecimal now = row.exactNumber(time.index());
            BigDecimal before = lastTimestamps.put(stream, now);
            if (before == null) {
                return;
            }
            interval = now.subtract(before, MathContext.DECIMAL128).doubleValue();
        }
        listener.frame(stream, interval, row.number(clock.column()), format.isGenerated(row), lines.number());
    }

    Head head() {
        return head;
    }

    Clock clock() {
        return clock;
    }

    Streams streams() {
        return streams;
    }

    LeftOut leftOut() {
        return leftOut;
    }

    Conditions conditionsOf(Streams.Stream stream) {
        return Objects.requireNonNull(conditions.get(stream)).with(Condition.APPLICATION, stream.application());
    }
}
