package dev.frametail.logs.table;

import dev.frametail.logs.Header;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.recording.ReadOptions;
import org.jspecify.annotations.Nullable;

/** Where a table has its frame times, and how to take them. */
public record TimeColumn(int index, String name, Unit unit, boolean holdsTimestamps) {
    /** A format's own column, unless the user says otherwise. */
    public static TimeColumn of(Source source, Header header, int usual, Unit usualUnit, boolean usuallyTimestamps) {
        ReadOptions options = source.options();
        int index = options.column() == null ? usual : header.chosen(source, options.column());
        String name = header.name(index);
        Unit unit = options.unit() != null ? Unit.named(options.unit()) : index == usual ? usualUnit : unitIn(name);
        if (unit == null) {
            throw source.invalid(
                    "does not say what unit '" + name + "' is in; give the unit: s, ms, us, ns or fps", "unit");
        }
        boolean timestamps = options.values() != null
                ? options.values().equals("timestamps")
                : index == usual ? usuallyTimestamps : namesTimestamps(name);
        if (timestamps && unit == Unit.FPS) {
            throw source.invalid(
                    "timestamps cannot be in fps; give another unit, or take the values as intervals",
                    "unit",
                    "values");
        }
        return new TimeColumn(index, name, unit, timestamps);
    }

    /** The unit that a name such as {@code frame_time_us}, {@code Time (s)} or {@code MsBetweenPresents} gives. */
    public static @Nullable Unit unitIn(String name) {
        for (String word : Header.withMicro(name).split("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}'’]+", -1)) {
            Unit unit = switch (Header.key(word)) {
                case "s", "sec", "secs", "seconds" -> Unit.S;
                case "ms", "msec", "millis", "milliseconds" -> Unit.MS;
                case "us", "usec", "micros", "microseconds" -> Unit.US;
                case "ns", "nsec", "nanos", "nanoseconds" -> Unit.NS;
                case "fps" -> Unit.FPS;
                default -> null;
            };
            if (unit != null) {
                return unit;
            }
        }
        return null;
    }

    public static boolean namesTimestamps(String name) {
        return Header.key(name).matches("timestamp.*|timein(seconds|ms)|cpustart.*");
    }
}
