package dev.frametail.logs.plain;

import static dev.frametail.logs.plain.FirstRows.median;

import dev.frametail.logs.Header;
import dev.frametail.logs.NotLogs;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.TimeColumn;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Choice;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the frame times of a table that no known tool wrote. Unless the user chooses it, a column is read only if
 *
 * <ul>
 *   <li>its name says that it is a frame time; or
 *   <li>it adds up to the table's clock in exactly one unit, or is the reciprocal of the table's frame rate; or
 *   <li>it is a bare list whose typical value cannot be a frame rate.
 * </ul>
 */
final class Proof {
    private static final String UNIT = "(in)?([mun]?s|[mun]?secs?|[a-z]*seconds)?";
    static final String FRAME_TIME =
            "(frame(time|interval|duration|delta(time)?)s?|intervals?|(time)?(unscaled)?deltatime)" + UNIT
                    + "|frame[mun]s|([mun]s|fps)perframe";
    private static final String ANY_TIME =
            "(column\\d|x|t|ts|dt|ft|delta|values?|durations?|time(stamp)?s?|elapsed)?" + UNIT;
    private static final String CLOCK =
            "(?!.*(cpu|gpu|gc))(.*(time|elapsed|epoch|unix|zeit|temps|tempo|tiempo|время|时间).*"
                    + "|(t|ts|date|(wall)?clock)" + UNIT + ")|cpustart.*";
    private static final String COUNTER = "frame(s|count|index|number|num|no|id|#)?";
    private static final String RATE = "fps|framerate(fps)?|framespersecond";
    private static final List<Unit> TIME_UNITS = List.of(Unit.S, Unit.MS, Unit.US, Unit.NS);

    private static final double LOWEST_FPS = 24;
    private static final double HIGHEST_FPS = 5000;

    /** No monitoring tool reads more often, and no run worth measuring is this slow all along. */
    private static final double READINGS_APART_MS = 99;

    /** Beyond this ratio, two columns do not time the same thing. */
    private static final double DISAGREEING = 1.25;

    private static final int MOST_SHOWN = 24;

    private final Source source;
    private final ReadOptions options;
    private final Header header;
    private final List<FirstRows> all;
    private final List<FirstRows> numeric;
    private final Optional<FirstRows> counter;
    private final Optional<FirstRows> rate;
    private final double rateMs;
    private final List<FirstRows> clocks;

    Proof(Source source, Header header, List<FirstRows> columns) {
        this.source = source;
        this.header = header;
        options = source.options();
        all = columns;
        numeric = columns.stream().filter(column -> column.values().length > 0).toList();
        counter = where(column -> column.isNamed(COUNTER) && column.rises() && median(column.steps()) % 1 == 0).stream()
                .findFirst();
        rate = where(column -> column.isNamed(RATE)).stream().findFirst();
        rateMs = rate.map(fps -> Unit.FPS.toMs(median(fps.values()))).orElse(Double.NaN);
        clocks = new ArrayList<>(where(column -> column.rises() && (column.isTimeOfDay() || column.isNamed(CLOCK))));
        clocks.addAll(where(column -> column.risesSteadily()
                && column.isNamed(ANY_TIME)
                && (column.unit() != null || column.values()[1] % 1 != 0)));
        clocks.addAll(where(FirstRows::isTimeOfDay));
    }

    PlainFormat format() {
        FirstRows column = options.column() == null ? choose() : all.get(header.chosen(source, options.column()));
        boolean timestamps = options.values() != null ? options.values().equals("timestamps") : holdsTimestamps(column);
        double typical = median(timestamps ? column.steps() : column.values());
        List<String> notes = new ArrayList<>();
        if (timestamps && options.values() == null && !TimeColumn.namesTimestamps(column.name())) {
            notes.add("The values keep rising, so they are taken as timestamps.");
        }
        Unit unit = options.unit() != null ? Unit.named(options.unit()) : unitOf(column, timestamps, typical, notes);
        Optional<FirstRows> clock =
                clocks.stream().filter(other -> other.index() != column.index()).findFirst();
        double typicalMs = unit.toMs(typical);
        boolean skipsFrames = framesPerRow() > 1 && clock.isEmpty();
        boolean isApart = typicalMs >= READINGS_APART_MS && options.values() == null;
        boolean isCountersReading = options.values() == null
                && clock.isEmpty()
                && column.isNamed(RATE)
                && numeric.stream()
                        .anyMatch(other -> other.isNamed("frame.*|.*(interval|period).*") && lastsManyFrames(other));
        if (isCountersReading
                || (isApart && typicalMs > 2 * rateMs)
                || (options.column() == null && (skipsFrames || (isApart && timestamps)))) {
            throw NotLogs.readings(source, "a monitoring log");
        }
        boolean fitsRate = Math.max(typicalMs / rateMs, rateMs / typicalMs) < DISAGREEING;
        if (options.column() == null && !timestamps && !fitsRate && clock.isPresent()) {
            requireOneMeaning(column, unit, clock.get());
        }
        List<String> doubts = new ArrayList<>();
        if (clock.isEmpty() && options.unit() == null && typical > 0 && (typicalMs < 0.1 || typicalMs > 1000)) {
            doubts.add("A typical frame in '" + column.name() + "' lasts " + (float) typicalMs
                    + " ms, which is unlikely." + " If the column is not in " + unit + ", give its unit.");
        } else if (clock.isEmpty() && typical > 0 && Double.isFinite(rateMs) && !fitsRate) {
            doubts.add(String.format(
                    Locale.ROOT,
                    "The first rows of '%s' give %.0f FPS while the table's own frame rate reads %.0f. The column may"
                            + " time only the work in a frame, without the wait for the next.",
                    column.name(),
                    Unit.FPS.fromMs(typicalMs),
                    Unit.FPS.fromMs(rateMs)));
        }
        List<String> unused = all.stream()
                .filter(other -> other.index() != column.index() && other.index() != application())
                .filter(other -> Stream.of(clock, counter, rate)
                        .flatMap(Optional::stream)
                        .noneMatch(used -> used.index() == other.index()))
                .filter(other -> !other.isNamed("(column\\d+)?"))
                .map(other -> "'" + other.name() + "'")
                .toList();
        if (!unused.isEmpty()) {
            notes.add(Recording.Reading.UNUSED + Words.some(unused, MOST_SHOWN, unused.size())
                    + ". Beside a column intervalMs, those named timer.NAME, mark or by a channel's key are read.");
        }
        return new PlainFormat(
                TimeColumn.of(source, header, column.index(), unit, timestamps),
                clock.map(found -> Clock.homeMade(found.index(), unitsOf(found)))
                        .or(() -> counter.map(found -> Clock.ofFrameNumbers(found.index())))
                        .orElse(Clock.NONE),
                application(),
                notes,
                doubts);
    }

    private FirstRows choose() {
        refuseStatistics();
        List<FirstRows> named = where(column -> column.isNamed(FRAME_TIME));
        List<FirstRows> proven = where(column -> !column.rises() && provenUnit(column, false) != null);
        List<FirstRows> measured = where(column -> all.size() == 1 || !numbersRows(column));
        for (List<FirstRows> found : List.of(
                named,
                named.stream().filter(proven::contains).toList(),
                proven,
                where(column -> proven.isEmpty() && clocks.contains(column) && provenUnit(column, true) != null),
                measured.size() == 1 && isBare(measured.get(0)) ? measured : List.<FirstRows>of())) {
            if (found.size() == 1) {
                return found.get(0);
            }
        }
        boolean mayHaveFrames = !named.isEmpty() || !proven.isEmpty();
        if (!mayHaveFrames && (framesPerRow() > 1 || areReadings())) {
            throw NotLogs.readings(source, "a monitoring log");
        }
        if (all.size() == 1 && measured.size() == 1) {
            throw askForUnit(all.get(0), "'" + all.get(0).name() + "' is not known to be a frame time");
        }
        List<Choice> choices = (mayHaveFrames ? named.isEmpty() ? proven : named : measured)
                .stream()
                        .filter(column -> !column.isTimeOfDay() && median(column.values()) > 0)
                        .sorted(Comparator.comparing(column -> column.rises() ? 1 : column.isNamed(ANY_TIME) ? 0 : 2))
                        .limit(4)
                        .map(column -> readingOf(column, holdsTimestamps(column)))
                        .toList();
        String[] remedies = all.size() == 2 && header.has("column 1")
                ? new String[] {"column", "unit", "decimal"}
                : new String[] {"column", "unit"};
        throw shown(
                        mayHaveFrames
                                ? source.invalid(
                                        "has several columns that may be its frame times; choose among " + header,
                                        remedies)
                                : source.noFrames(
                                        "is not the log of a known tool, and no column is proven to hold frame times; if one does, choose among "
                                                + header,
                                        remedies))
                .offering(choices);
    }

    /** Alone or beside row numbers, under a name that says nothing else. Above a list, a title is no name. */
    private boolean isBare(FirstRows column) {
        boolean isTitle = column.unit() == null && !column.isNamed(".*(time|cpu|gpu|load|usage|temp|rate|hz|%).*");
        return !column.isTimeOfDay()
                && (column.isNamed(ANY_TIME) || (all.size() == 1 && (isTitle || options.unit() != null)));
    }

    private boolean holdsTimestamps(FirstRows column) {
        return !column.isNamed(FRAME_TIME)
                && column.unit() != Unit.FPS
                && !"fps".equals(options.unit())
                && (TimeColumn.namesTimestamps(column.name()) || column.risesSteadily());
    }

    private Unit unitOf(FirstRows column, boolean timestamps, double typical, List<String> notes) {
        boolean isNamed = column.isNamed(FRAME_TIME) || (options.column() != null && all.size() > 1);
        Unit known = column.unit() != null
                ? column.unit()
                : column.isNamed(RATE) ? Unit.FPS : provenUnit(column, timestamps);
        if (known != null && (known != Unit.FPS || isNamed || options.column() != null)) {
            return known;
        }
        if (timestamps && Arrays.stream(column.steps()).allMatch(step -> step == 1)) {
            throw source.noFrames("has no frame times in '" + column.name() + "', which only numbers the rows");
        }
        if (known != null || (!isNamed && !timestamps && typical >= LOWEST_FPS && typical <= HIGHEST_FPS)) {
            throw askForUnit(column, "values such as " + (float) typical + " could be frame times or frame rates");
        }
        // The steps of sorted frame times are as small as those of timestamps in seconds.
        boolean mayBeAnyUnit =
                timestamps ? column.isNamed(CLOCK) || typical >= 1 : column.isNamed(FRAME_TIME + "|" + ANY_TIME);
        Unit unit = typical <= 0 ? Unit.MS : bySize(typical);
        if (unit == null || (unit != Unit.MS && !mayBeAnyUnit)) {
            throw askForUnit(column, "names no unit for a typical frame of " + (float) typical);
        }
        notes.add("The file names no unit; by their size, the values are " + unit + ".");
        return unit;
    }

    /** Units lie a thousandfold apart, so at most one gives likely frames. */
    private static @Nullable Unit bySize(double typical) {
        return typical >= 0.1 && typical < 1000
                ? Unit.MS
                : TIME_UNITS.stream()
                        .filter(unit -> unit.toMs(typical) >= 1 && unit.toMs(typical) < READINGS_APART_MS)
                        .findFirst()
                        .orElse(null);
    }

    /** The only unit in which the column adds up to a clock, or is the reciprocal of the frame rate. */
    private @Nullable Unit provenUnit(FirstRows column, boolean timestamps) {
        double[] times = timestamps ? column.steps() : column.values();
        double[] byRate = rate.stream()
                .flatMapToDouble(fps -> Arrays.stream(fps.values()))
                .map(Unit.FPS::toMs)
                .toArray();
        List<Unit> units = new ArrayList<>();
        for (Unit unit : column.isNamed(RATE) || column.isTimeOfDay() ? List.<Unit>of() : unitsOf(column)) {
            double[] ms = Arrays.stream(times).map(unit::toMs).toArray();
            boolean isProven = timestamps
                    ? addsUp(byRate, ms)
                    : matchesEachRow(ms, byRate)
                            || clocks.stream()
                                    .anyMatch(clock -> unitsOf(clock).stream()
                                            .anyMatch(its -> addsUp(
                                                    ms,
                                                    Arrays.stream(clock.steps())
                                                            .map(its::toMs)
                                                            .toArray())));
            if (isProven && median(ms) >= 0.1 && median(ms) < READINGS_APART_MS) {
                units.add(unit);
            }
        }
        return units.size() == 1 ? units.get(0) : null;
    }

    /** Within 1%, whether the clock marks a frame's start or its end, and with or without a freeze that it alone shows. */
    private static boolean addsUp(double[] ms, double[] stepsMs) {
        int count = Math.min(ms.length - 1, stepsMs.length);
        return count > 1
                && IntStream.of(0, 1)
                        .anyMatch(first -> IntStream.of(count, count - count / 50)
                                .anyMatch(shortest -> Math.abs(Arrays.stream(ms, first, first + count)
                                                                .sorted()
                                                                .limit(shortest)
                                                                .sum()
                                                        / Arrays.stream(stepsMs, 0, count)
                                                                .sorted()
                                                                .limit(shortest)
                                                                .sum()
                                                - 1)
                                        < 0.01));
    }

    /** Within 2%, since frame rates are often rounded to whole numbers. */
    private static boolean matchesEachRow(double[] ms, double[] otherMs) {
        return ms.length == otherMs.length
                && IntStream.range(0, ms.length)
                                .filter(i -> Math.abs(ms[i] / otherMs[i] - 1) < 0.02)
                                .count()
                        > 0.9 * ms.length;
    }

    /** Rows that are as close together as frames, with times that do not fill the clock, can mean two things. */
    private void requireOneMeaning(FirstRows column, Unit unit, FirstRows clock) {
        Unit clockUnit = clock.unit() != null ? clock.unit() : bySize(median(clock.steps()));
        if (clockUnit == null || clock.isTimeOfDay() || framesPerRow() > 1) {
            return;
        }
        double meanStep = Arrays.stream(clock.steps()).average().orElse(0);
        double stepMs = clockUnit.toMs(Math.min(meanStep, median(clock.steps())));
        double ms = unit.toMs(median(column.values()));
        if (stepMs < READINGS_APART_MS && ms > 0 && stepMs > DISAGREEING * ms) {
            throw shown(source.invalid(
                            String.format(
                                    Locale.ROOT,
                                    "its rows are %.1f ms apart while '%s' reads %.1f ms: they are either spot samples of a run at %.0f FPS, or the work times of frames at %.0f FPS",
                                    stepMs,
                                    column.name(),
                                    ms,
                                    Unit.FPS.fromMs(ms),
                                    Unit.FPS.fromMs(stepMs)),
                            "column",
                            "values"))
                    .offering(List.of(
                            Choice.of("Spot samples", "column", column.name()),
                            Choice.of(
                                    "Work times, with a row for each frame",
                                    "column",
                                    clock.name(),
                                    "values",
                                    "timestamps",
                                    "unit",
                                    clockUnit.toString())));
        }
    }

    /** Whether the rows are far apart by a clock, or by a time that is many frames long. */
    private boolean areReadings() {
        return numeric.stream().anyMatch(this::lastsManyFrames)
                || clocks.stream()
                        .limit(1)
                        .anyMatch(clock -> clock.unit() == null
                                ? rate.isPresent()
                                : clock.unit()
                                                .toMs(Arrays.stream(clock.steps())
                                                        .average()
                                                        .orElse(0))
                                        >= READINGS_APART_MS);
    }

    private boolean lastsManyFrames(FirstRows column) {
        return column.unit() != null
                && !column.rises()
                && column.unit().toMs(median(column.values())) > Math.max(READINGS_APART_MS, 2 * rateMs);
    }

    private void refuseStatistics() {
        if (all.size() == 1) {
            return;
        }
        FirstRows first = all.get(0);
        long labels = first.cells().stream()
                .filter(cell ->
                        Header.key(cell).matches("min(imum)?|max(imum)?|avg|average|mean|median|p[0-9]+|[0-9]+%.*"))
                .count();
        boolean isHistogram = all.size() == 2
                && all.get(1).isNamed("count|frequency|frames|occurrences")
                && first.isNamed(FRAME_TIME)
                && first.rises();
        if (isHistogram
                || first.isNamed("percentile|quantile")
                || (labels > 1 && 2 * labels > first.cells().size())) {
            throw NotLogs.summary(source, "a table of statistics");
        }
    }

    private BadInputException askForUnit(FirstRows column, String cause) {
        Unit likely = column.unit() != null ? column.unit() : bySize(median(column.values()));
        Unit unit = likely == null || likely == Unit.FPS ? Unit.MS : likely;
        Choice times = Choice.of("If they are times in " + unit, "unit", unit.toString());
        Choice rates = Choice.of(
                "If each is the rate of one frame (an FPS counter's readings give no true figure)", "unit", "fps");
        return shown(source.invalid(cause + "; give the unit", "unit"))
                .offering(likely == Unit.FPS ? List.of(rates, times) : List.of(times, rates));
    }

    private static Choice readingOf(FirstRows column, boolean timestamps) {
        String name = column.shown().name();
        Unit unit = column.unit() != null
                ? column.unit()
                : column.isNamed(RATE) ? Unit.FPS : bySize(median(timestamps ? column.steps() : column.values()));
        String unitName = String.valueOf(unit == null ? Unit.MS : unit);
        return timestamps
                ? Choice.of(
                        "If '" + name + "' is when each frame began, in " + unitName,
                        "column",
                        name,
                        "values",
                        "timestamps",
                        "unit",
                        unitName)
                : Choice.of(
                        "If '" + name + "' times each whole frame, in " + unitName, "column", name, "unit", unitName);
    }

    private BadInputException shown(BadInputException refusal) {
        return refusal.showing(
                numeric.stream().limit(MOST_SHOWN).map(FirstRows::shown).toList());
    }

    private static List<Unit> unitsOf(FirstRows column) {
        return column.unit() == null ? TIME_UNITS : List.of(column.unit());
    }

    private boolean numbersRows(FirstRows column) {
        return counter.filter(column::equals).isPresent()
                || (column.index() == 0 && !column.isNamed(CLOCK) && column.rises() && median(column.steps()) == 1);
    }

    private double framesPerRow() {
        return counter.map(column -> median(column.steps())).orElse(0.0);
    }

    /** The column of text that says on every row whose frame it is. */
    private int application() {
        return all.stream()
                .filter(column -> column.isNamed("(game|app|application|program|process)(name)?")
                        && column.values().length == 0
                        && !column.cells().contains(""))
                .mapToInt(FirstRows::index)
                .findFirst()
                .orElse(Header.ABSENT);
    }

    private List<FirstRows> where(Predicate<FirstRows> isWanted) {
        return numeric.stream().filter(isWanted).toList();
    }
}
