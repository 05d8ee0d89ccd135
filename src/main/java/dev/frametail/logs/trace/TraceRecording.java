package dev.frametail.logs.trace;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes a recording of a page's or an app's intervals. Their clock has idle gaps, so it cannot check them. */
public final class TraceRecording {
    /** As many as a stored run keeps. */
    private final Source source;

    private final List<TraceFrame> intervals;
    private final @Nullable Channel faultChannel;
    private final List<String> notes = new ArrayList<>();
    private final List<Warning> warnings = new ArrayList<>();

    public TraceRecording(Source source, List<TraceFrame> intervals, @Nullable Channel faultChannel) {
        this.source = source;
        this.intervals = intervals;
        this.faultChannel = faultChannel;
    }

    public static void refuseDisplayedTiming(Source source) {
        if (source.wantsDisplayed()) {
            throw source.invalid("does not say when its frames were displayed; use the presented timing", "timing");
        }
    }

    public static String idleGaps(long count) {
        return "Left out " + Words.count(count, "idle gap") + ", in which nothing needed drawing.";
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    public void warn(Warning warning) {
        warnings.add(warning);
    }

    /** The {@code column} names the events or the column whose times were read. */
    public Recording finish(String format, String column, Unit unit, @Nullable String stream, Conditions conditions) {
        Frames frames =
                Frames.of(intervals.stream().mapToLong(TraceFrame::nanos).toArray(), Rules.CAPTURE);
        if (frames.samplesNanos().length == 0) {
            throw source.invalid("is damaged: its frames lie hours apart, or at one time");
        }
        for (Map.Entry<Channel, float[]> channel : channels().entrySet()) {
            frames = frames.with(channel.getKey(), channel.getValue());
        }
        notes.add(0, missedRefreshes());
        if (frames.rejected() > 0) {
            note("Rejected " + Words.count(frames.rejected(), "interval") + ": zero or impossibly long.");
        }
        ReadOptions options = source.options();
        if (options.column() != null || options.unit() != null || options.values() != null) {
            note("This is no table, so a column, a unit and a kind of values have no effect.");
        }
        return new Recording(
                source.name(),
                format,
                frames,
                List.of(),
                scripts(),
                new Recording.Reading(column, unit.toString(), stream, List.copyOf(notes)),
                conditions.byKey(),
                List.copyOf(warnings));
    }

    private Map<Channel, float[]> channels() {
        Map<Channel, float[]> columns = new TreeMap<>();
        for (int row = 0; row < intervals.size() && !source.channels().isEmpty(); row++) {
            for (Map.Entry<Channel, Float> value :
                    intervals.get(row).channels(faultChannel, source.channels()).entrySet()) {
                columns.computeIfAbsent(value.getKey(), channel -> noValues())[row] = value.getValue();
            }
        }
        return columns;
    }

    private float[] noValues() {
        float[] values = new float[intervals.size()];
        Arrays.fill(values, Float.NaN);
        return values;
    }

    private String missedRefreshes() {
        List<TraceFrame> kept = intervals.stream()
                .filter(interval -> Rules.CAPTURE.keeps(interval.nanos()))
                .toList();
        double periodNanos = Distribution.of(
                        kept.stream().mapToLong(TraceFrame::periodNanos).toArray())
                .median();
        long paced = kept.stream()
                .filter(interval -> interval.skippedRefreshes() > 0)
                .count();
        return String.format(
                Locale.ROOT,
                "At the display's %.0f Hz, %,d of %,d intervals missed a refresh%s.",
                Nanos.toFps(periodNanos),
                kept.stream().filter(interval -> interval.missedRefreshes() > 0).count(),
                kept.size(),
                paced == 0 ? "" : String.format(Locale.ROOT, ", and %,d skipped one by choice, as under a cap", paced));
    }

    /** The scripts behind the longest frames. */
    private List<Mark> scripts() {
        List<Mark> marks = new ArrayList<>();
        for (int row = 0; row < intervals.size(); row++) {
            TraceFrame interval = intervals.get(row);
            TraceFrame.Busy busy = interval.busy();
            if (busy != null && !busy.script().isEmpty() && interval.missedRefreshes() > 0) {
                marks.add(new Mark(row, busy.script(), Nanos.toMs((double) interval.nanos())));
            }
        }
        return marks.stream()
                .sorted(Comparator.comparingLong(
                        mark -> -intervals.get(mark.row()).nanos()))
                .limit(Mark.MOST_OF_A_KIND)
                .sorted(Comparator.comparingInt(Mark::row))
                .toList();
    }
}
