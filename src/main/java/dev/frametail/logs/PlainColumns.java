package dev.frametail.logs;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells from its header and first rows which column of an unknown table has the frame times, and which is its clock. */
final class PlainColumns {
    private static final Pattern NAMES_INTERVALS = Pattern.compile(
            "(frametimes?|frameintervals?|framedurations?|intervals?|(time)?deltatime)(in)?([mun]?s|[a-z]*seconds)?");

    /** Among other measurements, this could be any part of a frame, unless it fills the clock. */
    private static final Pattern NAMES_A_DURATION = Pattern.compile("(dt|delta|ft)([mun]?s)?|[mun]s(perframe)?");

    /** A clock if it rises, and otherwise a duration. */
    private static final Pattern NAMES_A_TIME = Pattern.compile("(time|duration)([mun]?s)?");

    /** Taken where no column has one of the names above. */
    private static final Pattern NAMES_A_FRAME = Pattern.compile("frame[mun]s|(time)?unscaleddeltatime([mun]?s)?");

    private static final Pattern NAMES_A_CLOCK = Pattern.compile(
            ".*(timestamp|elapsed|wallclock|datetime|epoch|uptime).*|(t|ts|date|clock|(wall|game|real|present|start|cpustart)?time)"
                    + "(in)?([mun]?s|secs?|[a-z]*seconds)?|secs?|seconds?");
    private static final Pattern HINTS_AT_A_CLOCK = Pattern.compile(".*(time|unix|zeit|temps|tempo|tiempo|время|时间).*");
    private static final Pattern NAMES_A_TOTAL = Pattern.compile(".*(cpu|gpu|gc).*");
    private static final Pattern NAMES_NOTHING = Pattern.compile("x?|column1");
    private static final Pattern NAMES_A_COUNTER = Pattern.compile("frame(s|count|index|number|num|no|id|#)?");
    private static final Pattern NAMES_AN_APPLICATION =
            Pattern.compile("(game|app|application|program|process)(name)?");
    private static final Pattern NAMES_A_RATE = Pattern.compile("fps|framerate(fps)?");
    private static final Pattern NAMES_A_STATISTIC =
            Pattern.compile("min(imum)?|max(imum)?|avg|average|mean|median|p[0-9]+|[0-9]+%.*");

    /** How far a typical frame time and the clock's typical step may differ, as a ratio, and still be one thing. */
    private static final double AGREEING_RATIO = 1.25;

    /** No monitoring tool reads more often, and no run worth measuring is this slow all along. */
    private static final double READINGS_APART_MS = 99;

    private final Source source;
    private final Header header;
    private final List<List<String>> rows;
    private final Numbers numbers;
    private final Map<Integer, double[]> valuesByColumn = new HashMap<>();

    PlainColumns(Source source, Header header, List<List<String>> rows) {
        this.source = source;
        this.header = header;
        this.rows = rows;
        numbers = new Numbers(source.options());
    }

    static boolean namesIntervals(String name) {
        return NAMES_INTERVALS.matcher(Header.key(name)).matches();
    }

    static boolean namesColumn(Source source, Header header) {
        String chosen = source.options().column();
        return chosen != null ? header.has(chosen) : header.names().stream().anyMatch(PlainColumns::namesIntervals);
    }

    /** The column to read, or {@link Header#ABSENT} if the user has to choose. */
    int frameTimes() {
        if (source.options().column() != null) {
            return header.chosen(source, source.options().column());
        }
        int found = Header.ABSENT;
        for (int column = 0; column < header.keys().size(); column++) {
            if (namesIntervals(header.names().get(column))) {
                if (found != Header.ABSENT) {
                    throw source.invalid(
                            "both '" + header.name(found) + "' and '" + header.name(column)
                                    + "' look like frame times; choose with --column",
                            "column");
                }
                found = column;
            }
        }
        if (header.keys().size() == 1) {
            return header.has("frame", "index", "row") ? Header.ABSENT : 0;
        }
        found = found == Header.ABSENT ? first(column -> isNamed(column, NAMES_A_FRAME)) : found;
        return found == Header.ABSENT ? byValues() : found;
    }

    /** A duration that is the only measurement or fills the clock; or the clock, if there is only that and a count. */
    private int byValues() {
        int[] measurements = IntStream.range(0, header.keys().size())
                .filter(column -> values(column).length > 0 && !rises(values(column)))
                .toArray();
        if (measurements.length == 0) {
            return header.keys().size() == 2 && framesPerRow() == 1 && !areRowsFarApart()
                    ? clockBeside(Header.ABSENT).column()
                    : Header.ABSENT;
        }
        double step = typicalStep(clockBeside(Header.ABSENT).column());
        int[] durations = Arrays.stream(measurements)
                .filter(column -> isNamed(column, NAMES_A_DURATION) || timesEachFrame(column))
                .filter(column -> measurements.length == 1 || agree(PlainFormat.median(values(column)), step))
                .toArray();
        return durations.length == 1 ? durations[0] : Header.ABSENT;
    }

    /** Whether a time goes up and down while the frame numbers count on, as no clock does, even in a re-sorted table. */
    boolean timesEachFrame(int column) {
        double[] values = values(column);
        return isNamed(column, NAMES_A_TIME)
                && framesPerRow() == 1
                && values.length >= PlainFormat.FEWEST_TO_SHOW_A_RISE
                && falls(values) > values.length / 5;
    }

    /** Refuses a table that gives no true figure, whichever column is read. The user's own choice is left to them. */
    void refuseIfNoFrames(int frameTimes) {
        if (source.options().column() != null || header.keys().size() == 1) {
            return;
        }
        boolean isHistogram = header.keys().size() == 2
                && header.has("count", "frequency", "frames", "occurrences")
                && frameTimes == 0
                && rises(values(0));
        long statistics = cells(0).stream()
                .filter(cell -> NAMES_A_STATISTIC.matcher(Header.key(cell)).matches())
                .count();
        if (isHistogram
                || header.find("percentile", "quantile") == 0
                || (statistics > 1 && 2 * statistics > rows.size())) {
            throw NotLogs.summary(source, "a table of statistics");
        }
        // Beside a frame rate, an "interval" is the time between its readings.
        boolean hasFrameTimes = frameTimes != Header.ABSENT
                && !(header.keys().get(frameTimes).startsWith("interval") && rate() != Header.ABSENT);
        // With frame times and a clock, the rows are read as spot samples.
        if (hasFrameTimes
                ? framesPerRow() > 1 && clockBeside(frameTimes).column() == Header.ABSENT
                : framesPerRow() > 1 || areRowsFarApart()) {
            throw NotLogs.readings(source, "a monitoring log");
        }
    }

    /** The column that shows best when each row was written. */
    Clock clockBeside(int frameTimes) {
        List<IntPredicate> signs = List.of(
                column -> holdsTimesOfDay(column) && rises(values(column)),
                column -> isNamed(column, NAMES_A_CLOCK) && rises(values(column)),
                this::risesLikeAClock,
                this::holdsTimesOfDay);
        for (IntPredicate sign : signs) {
            int found = first(column -> column != frameTimes && sign.test(column));
            if (found != Header.ABSENT) {
                Clock clock = Clock.ofColumn(header, found);
                return holdsTimesOfDay(found) ? new Clock(found, List.of(Unit.S), false, clock.remedy()) : clock;
            }
        }
        return Clock.NONE;
    }

    /** Whether frame times that are too small for milliseconds fill a clock that may be in seconds, as Unity's do. */
    boolean showsSeconds(int frameTimes) {
        double typical = PlainFormat.median(values(frameTimes));
        Clock clock = clockBeside(frameTimes);
        return TimeColumn.unitIn(header.name(frameTimes)) == null
                && typical < 1
                && PlainFormat.isUnlikely(typical, Unit.MS)
                && (agree(typical * typicalFps(), 1)
                        || (agree(typical, typicalStep(clock.column()))
                                && clock.units().contains(Unit.S)));
    }

    /** Under any other name, a clock has to rise on every row. A first column with fractions needs no name. */
    private boolean risesLikeAClock(int column) {
        double[] values = values(column);
        Unit unit = TimeColumn.unitIn(header.name(column));
        return values.length >= PlainFormat.FEWEST_TO_SHOW_A_RISE
                && Arrays.stream(PlainFormat.steps(values)).allMatch(step -> step > 0)
                && !isNamed(column, NAMES_A_TOTAL)
                && (isNamed(column, HINTS_AT_A_CLOCK)
                        || (unit != null && unit != Unit.FPS)
                        || (column == 0
                                && isNamed(0, NAMES_NOTHING)
                                && Arrays.stream(values).anyMatch(value -> value % 1 != 0)));
    }

    /** Where the clock's unit is not known, a frame rate shows whether a row is a frame in any unit. */
    private boolean areRowsFarApart() {
        Clock clock = clockBeside(Header.ABSENT);
        double[] times = values(clock.column());
        if (times.length < 2) {
            return false;
        }
        double step = (times[times.length - 1] - times[0]) / (times.length - 1);
        double fps = typicalFps();
        return clock.units().size() == 1
                ? clock.units().get(0).toMs(step) >= READINGS_APART_MS
                : fps > 0 && clock.units().stream().noneMatch(unit -> agree(unit.toMs(step), Unit.FPS.toMs(fps)));
    }

    /** By the table's count of frames; 0 if it has none. */
    private double framesPerRow() {
        return typicalStep(frameNumbers());
    }

    int frameNumbers() {
        return first(column -> isNamed(column, NAMES_A_COUNTER)
                && rises(values(column))
                && Arrays.stream(values(column)).allMatch(value -> value % 1 == 0));
    }

    /** The column of text that says on every row whose frame it is. */
    int application() {
        return first(column -> isNamed(column, NAMES_AN_APPLICATION)
                && values(column).length == 0
                && rows.stream()
                        .filter(PlainLayout::hasNumber)
                        .allMatch(row -> column < row.size() && !row.get(column).isEmpty()));
    }

    /** By the table's own column of frame rates; 0 if it has none. */
    double typicalFps() {
        return PlainFormat.median(values(rate()));
    }

    private int rate() {
        return first(column -> isNamed(column, NAMES_A_RATE));
    }

    private double typicalStep(int column) {
        return PlainFormat.median(PlainFormat.steps(values(column)));
    }

    static boolean agree(double one, double other) {
        return one < AGREEING_RATIO * other && other < AGREEING_RATIO * one;
    }

    private boolean isNamed(int column, Pattern names) {
        return names.matcher(header.keys().get(column)).matches();
    }

    private int first(IntPredicate isWanted) {
        return IntStream.range(0, header.keys().size())
                .filter(isWanted)
                .findFirst()
                .orElse(Header.ABSENT);
    }

    private boolean holdsTimesOfDay(int column) {
        long times = cells(column).stream()
                .filter(cell -> Double.isNaN(numbers.parse(cell)) && ClockReader.isTimeOfDay(cell))
                .count();
        return 2 * times > rows.size();
    }

    private double[] values(int column) {
        return valuesByColumn.computeIfAbsent(column, absent -> {
            ClockReader clock = new ClockReader(Clock.NONE);
            return cells(column).stream()
                    .mapToDouble(cell -> Double.isNaN(numbers.parse(cell)) ? clock.seconds(cell) : numbers.parse(cell))
                    .filter(Double::isFinite)
                    .toArray();
        });
    }

    private List<String> cells(int column) {
        return rows.stream()
                .filter(row -> column != Header.ABSENT && column < row.size())
                .map(row -> row.get(column))
                .toList();
    }

    /** A clock may stand still for some rows, and a damaged row may fall. */
    private static boolean rises(double[] values) {
        return values.length > 1 && falls(values) <= values.length / 50 && values[values.length - 1] > values[0];
    }

    private static long falls(double[] values) {
        return Arrays.stream(PlainFormat.steps(values)).filter(step -> step < 0).count();
    }
}
