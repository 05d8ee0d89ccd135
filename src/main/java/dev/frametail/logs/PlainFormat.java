package dev.frametail.logs;

import dev.frametail.recording.ReadOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One number a line, or a column of any table. What neither the user nor the header says, its first values must. */
record PlainFormat(TimeColumn time, Clock clock, int application, List<String> notes, List<String> doubts)
        implements TableFormat {
    static final int FEWEST_TO_SHOW_A_RISE = 8;
    private static final double SHORTEST_LIKELY_MS = 0.1;
    private static final double LONGEST_LIKELY_MS = 1000;

    /** Few runs are slower than 25 FPS throughout, and most frame rates, loads and temperatures are above 40. */
    private static final double LONGEST_USUAL_MS = 40;

    /** @param cellUnit the unit that the cells, a row of units or the other columns show, if they do */
    static PlainFormat of(
            Source source,
            Header header,
            PlainColumns columns,
            int column,
            double[] firstValues,
            @Nullable Unit cellUnit) {
        ReadOptions options = source.options();
        String name = header.name(column);
        List<String> notes = new ArrayList<>();
        Unit unit = options.unit() != null
                ? Unit.named(options.unit())
                : cellUnit != null ? cellUnit : TimeColumn.unitIn(name);
        boolean timestamps =
                options.values() != null ? options.values().equals("timestamps") : TimeColumn.namesTimestamps(name);
        boolean namesIntervals = PlainColumns.namesIntervals(name);
        if (options.values() == null && !timestamps && !namesIntervals && unit != Unit.FPS && rises(firstValues)) {
            if (unit == null && Arrays.stream(steps(firstValues)).allMatch(step -> step == 1)) {
                throw source.noFrames("has no frame times in '" + name + "', which only numbers the rows");
            }
            timestamps = true;
            notes.add("The values keep rising, so they are taken as timestamps; --values intervals overrides that.");
        }
        double typical = median(timestamps ? steps(firstValues) : firstValues);
        boolean mayBeTitle = header.keys().size() == 1 && !PlainHeader.namesOnlyTiming(name);
        if (mayBeTitle && options.unit() == null && cellUnit == null && unit != null && isUnlikely(typical, unit)) {
            throw source.invalid(
                    "'" + name + "' seems to name the unit " + unit + ", in which a typical frame of " + (float) typical
                            + " is unlikely; give --unit s, ms, us, ns or fps",
                    "unit");
        }
        boolean mayBeOtherValues = unit == null && !timestamps && !namesIntervals && typical > LONGEST_USUAL_MS;
        // The steps of sorted frame times are as small as those of timestamps in seconds.
        boolean holdsIntervals =
                !timestamps && (namesIntervals || header.names().equals(List.of("column 1")));
        if (unit == null && holdsIntervals && fitsSeconds(typical)) {
            unit = Unit.S;
            notes.add("The file names no unit, and only seconds give likely frames; --unit overrides that.");
        }
        if (unit == null) {
            if (isUnlikely(typical, Unit.MS)) {
                throw source.invalid(
                        "names no unit, and a typical frame of " + (float) typical
                                + " is unlikely to be in milliseconds; give --unit s, ms, us, ns or fps",
                        "unit");
            }
            unit = Unit.MS;
            notes.add("The file names no unit, so milliseconds are assumed; --unit overrides that.");
        }
        TimeColumn time = TimeColumn.of(source, header, column, unit, timestamps);
        Clock clock = columns.clockBeside(column);
        boolean hasClock = clock.column() != Header.ABSENT;
        return new PlainFormat(
                time,
                hasClock || columns.frameNumbers() == Header.ABSENT
                        ? clock
                        : Clock.ofFrameNumbers(columns.frameNumbers()),
                columns.application(),
                notes,
                hasClock
                        ? List.of()
                        : doubtsWithoutClock(options, time, typical, columns.typicalFps(), mayBeOtherValues));
    }

    private static List<String> doubtsWithoutClock(
            ReadOptions options, TimeColumn time, double typical, double tableFps, boolean mayBeOtherValues) {
        if (mayBeOtherValues) {
            return List.of(String.format(
                    Locale.ROOT,
                    "Nothing says that these values are frame times, and a typical one of %.1f ms would mean %.0f FPS."
                            + " Give --unit ms if they are, or --unit fps if each is the rate of one frame. Readings"
                            + " taken at intervals, such as an FPS counter's, give no true figure in any unit.",
                    typical,
                    Unit.FPS.fromMs(typical)));
        }
        double typicalMs = time.unit().toMs(typical);
        if (options.unit() == null && isUnlikely(typical, time.unit())) {
            return List.of("A typical frame in '" + time.name() + "' lasts " + (float) typicalMs
                    + " ms, which is unlikely." + " If the column is not in " + time.unit() + ", give its --unit.");
        }
        if (typical > 0 && tableFps > 0 && !PlainColumns.agree(typicalMs, Unit.FPS.toMs(tableFps))) {
            return List.of(String.format(
                    Locale.ROOT,
                    "The first rows of '%s' give %.0f FPS while the table's own frame rate reads %.0f. The column may"
                            + " time only the work in a frame, without the wait for the next.",
                    time.name(),
                    Unit.FPS.fromMs(typicalMs),
                    tableFps));
        }
        return List.of();
    }

    PlainFormat with(Clock other) {
        return new PlainFormat(time, other, application, notes, doubts);
    }

    static boolean isUnlikely(double frame, Unit unit) {
        return frame > 0 && (unit.toMs(frame) < SHORTEST_LIKELY_MS || unit.toMs(frame) > LONGEST_LIKELY_MS);
    }

    /** From 25 to 1000 FPS, as engines give their delta. In milliseconds that would be a thousand times as many. */
    private static boolean fitsSeconds(double frame) {
        return Unit.S.toMs(frame) >= 1 && Unit.S.toMs(frame) <= LONGEST_USUAL_MS;
    }

    private static boolean rises(double[] values) {
        long rising = Arrays.stream(steps(values)).filter(step -> step > 0).count();
        return values.length >= FEWEST_TO_SHOW_A_RISE && rising >= 0.9 * (values.length - 1);
    }

    static double[] steps(double[] values) {
        double[] steps = new double[Math.max(0, values.length - 1)];
        Arrays.setAll(steps, i -> values[i + 1] - values[i]);
        return steps;
    }

    static double median(double[] values) {
        return Arrays.stream(values)
                .sorted()
                .skip(values.length / 2)
                .findFirst()
                .orElse(0);
    }

    @Override
    public String id() {
        return "plain";
    }

    @Override
    public SwapChains swapChains(Source source) {
        return new SwapChains(source, application, Header.ABSENT, Header.ABSENT);
    }

    @Override
    public Conditions conditions(Row first) {
        return new Conditions("unknown");
    }
}
