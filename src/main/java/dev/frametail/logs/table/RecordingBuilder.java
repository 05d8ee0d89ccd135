package dev.frametail.logs.table;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.recording.Bursts;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Choice;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a recording of one stream's frames, with the checks that need nothing but the file. */
public final class RecordingBuilder {
    private static final double SAMPLED_BELOW_SHARE = 0.8;
    private static final double CLOCK_TOLERANCE_SHARE = 0.01;
    private static final double CLOCK_TOLERANCE_MS = 50;
    private static final double COARSEST_CLOCK_MS = 60_000;
    private static final int FEWEST_STEPS_OF_SORTED_ROWS = 20;

    private final FrameColumns columns;
    private final Unit unit;
    private long[] samples;
    private final List<String> notes = new ArrayList<>();
    private final List<String> damage = new ArrayList<>();
    private final List<Warning> warnings = new ArrayList<>();
    private final List<Sensor> sensors = new ArrayList<>();
    private Frames frames;
    private @Nullable Unit clockUnit;

    public RecordingBuilder(FrameColumns columns, Unit unit) {
        this.columns = columns;
        this.unit = unit;
        frames = columns.frames(unit);
        samples = frames.samplesNanos();
    }

    public boolean isEmpty() {
        return samples.length == 0;
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    public void add(Sensor sensor) {
        sensors.add(sensor);
    }

    public void damage(String sentence) {
        damage.add(sentence);
    }

    public void warn(Warning.Code code, String message) {
        warnings.add(new Warning(code, message));
    }

    public void warn(Warning warning) {
        warnings.add(warning);
    }

    public void explain(TableFormat format) {
        notes.addAll(format.notes());
        format.doubts().forEach(doubt -> warn(Warning.Code.DOUBTFUL_TIMES, doubt));
        if (format.time().holdsTimestamps()) {
            note("Frame times are the differences between timestamps.");
        }
    }

    /** The place is what the frames' places count: "line" or "frame". */
    public void checkAgainst(Clock clock, String place) {
        if (columns.backwardSteps() > 0) {
            damage((clock.countsFrames() ? "The frame number" : "The clock") + " goes backwards "
                    + Words.count(columns.backwardSteps(), "time") + ", first at " + place + " "
                    + columns.firstBackwardPlace() + ": the rows may have been sorted, or logs joined.");
        }
        if (clock.countsFrames()) {
            checkFrameNumbers();
        }
        if (clock.units().isEmpty() || columns.clockSpan() == 0 || samples.length < 2) {
            return;
        }
        clockUnit = nearest(clock.units(), sumMs());
        Freezes freezes = Freezes.in(columns, unit, clockUnit);
        Optional<String> restored = clock.isHomeMade() ? freezes.restoreCapped() : Optional.empty();
        if (restored.isPresent()) {
            note(restored.get());
            frames = columns.frames(unit);
            samples = frames.samplesNanos();
            freezes = Freezes.in(columns, unit, clockUnit);
        }
        double sumMs = sumMs();
        double clockMs = clockUnit.toMs(columns.clockSpan());
        // A clock marks each frame's start or its end, so it does not span the last frame or else the first.
        double slackMs = Nanos.toMs((double) Math.max(samples[0], samples[samples.length - 1]));

        double resolutionMs = Math.min(clockUnit.toMs(columns.clockResolution()), COARSEST_CLOCK_MS);
        double toleranceMs = Math.max(CLOCK_TOLERANCE_MS, CLOCK_TOLERANCE_SHARE * clockMs) + resolutionMs;
        if (sumMs < SAMPLED_BELOW_SHARE * (clockMs - resolutionMs)
                && columns.backwardSteps() < samples.length / 10 + 1
                && !freezes.areFewAndExplain(clockMs - sumMs)) {
            frames = frames.sampledAt(columns.sampledAtNanos(unit, clockUnit, clock.startsWithLog()));
            warn(
                    Warning.Code.SAMPLED,
                    fill(sumMs, clockMs)
                            + ": the rows are spot samples, the frames between them are lost, and no low is a true one. "
                            + clock.remedy());
        } else if (columns.backwardSteps() == 0
                && (sumMs < clockMs - toleranceMs || sumMs - slackMs > clockMs + toleranceMs)) {
            warn(
                    Warning.Code.FRAME_COUNT,
                    fill(sumMs, clockMs) + ", so frames are " + (sumMs < clockMs ? "missing" : "counted twice")
                            + (". " + freezes.describe(place)).stripTrailing() + " Repeat the run.");
        } else if (freezes.rows().length > 0 && columns.backwardSteps() == 0) {
            warn(Warning.Code.FRAME_COUNT, freezes.describe(place));
        }
    }

    private double sumMs() {
        return Nanos.toMs((double) Arrays.stream(samples).sum());
    }

    private void checkFrameNumbers() {
        long numbered = Math.round(columns.clockSpan()) + columns.backwardSteps() + 1;
        if (isMoreThanAFew(columns.standstills())) {
            warn(
                    Warning.Code.FRAME_COUNT,
                    Words.count(columns.standstills(), "row") + " repeat the frame number of the row before, yet each"
                            + " counts as a frame. Give a table with one row for each frame.");
        } else if (isMoreThanAFew(numbered - columns.size())) {
            warn(
                    Warning.Code.FRAME_COUNT,
                    "The frame numbers cover " + numbered + " frames and the table has " + columns.size()
                            + ", so frames are missing. Give it with no rows filtered out.");
        }
    }

    /** Frames that share a timestamp have no interval, and the next one gets the time of them all. */
    void checkTimestampResolution() {
        if (isMoreThanAFew(columns.standstills())) {
            warn(
                    Warning.Code.FRAME_COUNT,
                    Math.round(100.0 * columns.standstills() / columns.size())
                            + "% of the rows repeat the timestamp of the row before and are not"
                            + " counted. If they are frames, every rate here is too low; record with a finer clock.");
        }
    }

    private boolean isMoreThanAFew(long rows) {
        return rows > 1 && rows > CLOCK_TOLERANCE_SHARE * columns.size();
    }

    /** For a log without a clock, which would otherwise show that its rows were sorted. */
    void checkForSortedRows() {
        int rises = 0;
        int falls = 0;
        for (int i = 1; i < samples.length && (rises == 0 || falls == 0); i++) {
            rises += samples[i] > samples[i - 1] ? 1 : 0;
            falls += samples[i] < samples[i - 1] ? 1 : 0;
        }
        if (Math.min(rises, falls) == 0 && rises + falls >= FEWEST_STEPS_OF_SORTED_ROWS) {
            warn(
                    Warning.Code.DOUBTFUL_TIMES,
                    "The frame times never " + (falls == 0 ? "fall" : "rise") + ", so they were sorted or are"
                            + " timestamps. The warm-up and the hitches need frame times in the order of the run.");
        }
    }

    /** Null unless {@link #checkAgainst} found a clock. */
    @Nullable
    Unit clockUnit() {
        return clockUnit;
    }

    /** The unit in which the clock fits the frames best. Frames are often missing from a log, and seldom doubled. */
    private Unit nearest(List<Unit> units, double ms) {
        Unit nearest = units.get(0);
        double least = Double.POSITIVE_INFINITY;
        for (Unit unit : units) {
            double logRatio = Math.log(unit.toMs(columns.clockSpan()) / ms);
            double misfit = logRatio < 0 ? -3 * logRatio : logRatio;
            if (misfit < least) {
                least = misfit;
                nearest = unit;
            }
        }
        return nearest;
    }

    private static String fill(double sumMs, double clockMs) {
        return String.format(
                Locale.ROOT,
                "The frame times add up to %.2f s while the log's clock covers %.2f s",
                sumMs / 1000,
                clockMs / 1000);
    }

    public void checkForGeneratedFrames(Source source, boolean hasDisplayedTimes) {
        String said = source.options().frameGeneration();
        if (columns.generated() > 0 || "on".equals(said) || (said == null && Bursts.areIn(samples))) {
            String sign = columns.generated() > 0
                    ? "The log marks frame generation on " + Words.count(columns.generated(), "frame")
                    : said != null
                            ? "Frame generation was on"
                            : "Presents come in bursts, as they do with frame generation";
            warn(new Warning(
                    Warning.Code.FRAME_GENERATION,
                    sign + ", so the time between presents is not what the screen showed. "
                            + (hasDisplayedTimes
                                    ? "Read it with the displayed timing."
                                    : "This log does not have the displayed times; turn frame generation off to measure it."),
                    hasDisplayedTimes
                            ? List.of(Choice.of("the frames as they were displayed", "timing", "displayed"))
                            : List.of()));
        }
    }

    public Recording finish(String name, String format, String column, @Nullable String stream, Conditions conditions) {
        if (columns.repeats() > 0) {
            note("Left out " + Words.count(columns.repeats(), "row")
                    + " repeating a present for a further displayed frame.");
        }
        // Were every frame dropped, it is the display that went untracked.
        if (columns.dropped() > 0 && columns.dropped() < columns.size()) {
            note(String.format(
                    Locale.ROOT,
                    "%,d of %,d frames (%.1f%%) were dropped: they count here, but never reached the screen.",
                    columns.dropped(),
                    columns.size(),
                    100.0 * columns.dropped() / columns.size()));
        }
        int rejected = frames.rejected();
        if (rejected > 0) {
            note("Rejected " + Words.count(rejected, "interval") + ": missing, zero, negative or impossibly long.");
        }
        if (!damage.isEmpty()) {
            warn(Warning.Code.DAMAGED, String.join(" ", damage));
        }
        Recording.Reading reading = new Recording.Reading(column, unit.toString(), stream, List.copyOf(notes));
        columns.handOverChannels((entry, values) -> {
            if (entry.channel().kind() == Channel.Kind.SENSOR) {
                sensors.add(Sensor.ofRows(entry.channel(), entry.source(), frames, values));
            } else {
                frames = frames.with(entry.channel(), values);
            }
        });
        return new Recording(
                name,
                format,
                frames,
                List.copyOf(sensors),
                columns.marks(),
                reading,
                conditions.byKey(),
                List.copyOf(warnings));
    }
}
