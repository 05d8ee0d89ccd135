package dev.frametail.logs.table;

import dev.frametail.logs.Header;
import dev.frametail.logs.Unit;
import java.util.List;

/**
 * A log's own clock, against which its frame times are checked.
 *
 * @param units those that it may be in; none if it shows only the order of the rows
 * @param startsWithLog whether it reads 0 when logging starts
 * @param remedy how to make the tool log every frame
 * @param countsFrames whether it is the frame's number, which stands in for a clock
 */
public record Clock(int column, List<Unit> units, boolean startsWithLog, String remedy, boolean countsFrames) {
    private static final String RECORD_FRAMES = "Record every frame, as PresentMon, CapFrameX and MangoHud can.";

    public static final Clock NONE = orderOnly(Header.ABSENT);

    public Clock(int column, List<Unit> units, boolean startsWithLog, String remedy) {
        this(column, units, startsWithLog, remedy, false);
    }

    public static Clock ofFrameNumbers(int column) {
        return new Clock(column, List.of(), false, "", true);
    }

    /** A column that no known tool wrote. */
    public static Clock homeMade(int column, List<Unit> units) {
        return new Clock(column, units, false, RECORD_FRAMES);
    }

    /** For a table that has a known tool's column of frame times but not its clock, as home-made logs often do. */
    public static Clock namedIn(Header header) {
        int column = header.find(
                "timestamp",
                "timestamp_ms",
                "datetime",
                "time",
                "time_s",
                "time_sec",
                "time_ms",
                "elapsed",
                "elapsed_s",
                "elapsed_ms");
        if (column == Header.ABSENT) {
            return NONE;
        }
        Unit named = TimeColumn.unitIn(header.name(column));
        return homeMade(column, named == null ? List.of(Unit.S, Unit.MS, Unit.US, Unit.NS) : List.of(named));
    }

    /** Whether a program logged it itself, beside frame times that its engine may have cut off. */
    boolean isHomeMade() {
        return remedy.equals(RECORD_FRAMES);
    }

    public static Clock orderOnly(int column) {
        return new Clock(column, List.of(), false, "");
    }

    /** PresentMon's versions write seconds and milliseconds under the same names. */
    public static Clock ofPresents(int column) {
        return new Clock(
                column,
                List.of(Unit.S, Unit.MS),
                false,
                "Use the log as the tool wrote it, with no rows filtered out, and keep the game in front while it records.");
    }
}
