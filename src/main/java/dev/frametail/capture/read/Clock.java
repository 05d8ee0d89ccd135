package dev.frametail.capture.read;

import java.util.List;

/**
 * A log's own clock, against which its frame times are checked.
 *
 * @param units those that it may be in; none if it shows only the order of the rows
 * @param startsWithLog whether it reads 0 when logging starts
 * @param remedy how to make the tool log every frame
 */
record Clock(int column, List<Unit> units, boolean startsWithLog, String remedy) {
    static final Clock NONE = orderOnly(Header.ABSENT);

    static Clock orderOnly(int column) {
        return new Clock(column, List.of(), false, "");
    }

    /** PresentMon's versions write seconds and milliseconds under the same names. */
    static Clock ofPresents(int column) {
        return new Clock(
                column,
                List.of(Unit.S, Unit.MS),
                false,
                "Use the log as the tool wrote it, with no rows filtered out, and keep the game in front while it records.");
    }
}
