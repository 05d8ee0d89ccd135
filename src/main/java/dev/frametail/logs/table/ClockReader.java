package dev.frametail.logs.table;

import dev.frametail.logs.Unit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a table's clock from row to row, whether it is a number or a time of day with any date before it. */
public final class ClockReader {
    private static final double HOUR_SECONDS = 3600;
    private static final double DAY_SECONDS = 24 * HOUR_SECONDS;

    private final Clock clock;
    private boolean isTimeOfDay;
    private double lastSeconds = Double.NaN;
    private double wrappedSeconds;

    /** Compiled only for a file that needs it. A spreadsheet may show just {@code 10:00} or {@code 00:01.5}. */
    private static final class Spelling {
        private static final String END =
                "(?:[.,:](?<fraction>\\d{1,9}))?\\h?(?:(?<half>[ap])\\.?m\\b)?(?:[^\\d:,].{0,60})?";

        /** With colons; as in a file's name, {@code 10.00.00} or {@code 10h00m00s}; and {@code 20260105T100000}. */
        static final List<Pattern> TIMES = Stream.of(
                        "(?<date>.{0,40}?)(?<!\\d)(?<a>\\d{1,2}):(?<b>\\d\\d)(?::(?<c>\\d\\d))?",
                        "(?<date>.{0,40})(?<![\\d.])(?<a>\\d{1,2})[-.h](?<b>\\d\\d)[-.m](?<c>\\d\\d)",
                        "(?<date>\\d{4}[-_]?\\d\\d[-_]?\\d\\d[-_ T])(?<a>\\d\\d)(?<b>\\d\\d)(?<c>\\d\\d)")
                .map(start -> Pattern.compile(start + END, Pattern.CASE_INSENSITIVE))
                .toList();

        static @Nullable Matcher match(String cell) {
            for (Pattern spelling : TIMES) {
                Matcher time = spelling.matcher(cell);
                if (time.matches()) {
                    return time;
                }
            }
            return null;
        }
    }

    public ClockReader(Clock clock) {
        this.clock = clock;
    }

    public static boolean isTimeOfDay(String cell) {
        return Spelling.match(cell) != null;
    }

    /** Ask after reading the rows, which may show that it is in seconds. */
    Clock clock() {
        return isTimeOfDay && !clock.units().isEmpty()
                ? new Clock(clock.column(), List.of(Unit.S), false, clock.remedy())
                : clock;
    }

    /** NaN where the row has none. */
    double read(Row row) {
        double number = isTimeOfDay ? Double.NaN : row.number(clock.column());
        return Double.isNaN(number) && !row.isEmpty(clock.column()) ? seconds(row.text(clock.column())) : number;
    }

    /** The date is not read, since its order is ambiguous. A long step back is taken for midnight instead. */
    public double seconds(String cell) {
        Matcher time = Spelling.match(cell);
        if (time == null) {
            return Double.NaN;
        }
        isTimeOfDay = true;
        String half = time.group("half");
        boolean hasHours =
                time.group("c") != null || time.group("date").chars().anyMatch(Character::isDigit) || half != null;
        int first = Integer.parseInt(time.group("a"));
        if (half != null) {
            first = first % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        double seconds = (60.0 * first + Integer.parseInt(time.group("b"))) * (hasHours ? 60 : 1)
                + (time.group("c") == null ? 0 : Integer.parseInt(time.group("c")))
                + (time.group("fraction") == null ? 0 : Double.parseDouble("0." + time.group("fraction")));
        double period = hasHours ? DAY_SECONDS : HOUR_SECONDS;
        wrappedSeconds += seconds < lastSeconds - period / 2 ? period : 0;
        lastSeconds = seconds;
        return wrappedSeconds + seconds;
    }
}
