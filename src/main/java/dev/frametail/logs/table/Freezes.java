package dev.frametail.logs.table;

import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows at which a log's own clock shows a longer frame than its frame time does. */
record Freezes(FrameColumns columns, Unit unit, Unit clockUnit, int[] rows) {
    /** A game reads its clock somewhere within a frame, and not at the same place in each. */
    private static final double JITTER_MS = 10;

    /** Unity cuts its delta off at a third of a second, and other engines at 0.1 s or more. */
    private static final double LOWEST_CAP_MS = 99;

    /** A clock marks a frame's start, its end or a moment within it, so a step may hold parts of two frames. */
    static boolean exceeds(double stepMs, double beforeMs, double ms) {
        return stepMs > beforeMs + ms + JITTER_MS;
    }

    /** A clock that is coarser than the frames stands still and then leaps, which is no freeze. */
    static Freezes in(FrameColumns columns, Unit unit, Unit clockUnit) {
        double resolution = columns.clockResolution();
        int[] rows = IntStream.range(1, columns.size())
                .filter(row -> exceeds(
                        clockUnit.toMs(columns.clockStep(row) - resolution),
                        ms(columns, unit, row - 1),
                        ms(columns, unit, row)))
                .filter(row -> row == 1
                        || columns.clockStep(row - 1) != 0
                        || columns.clockStep(row) > 2 * resolution + clockUnit.fromMs(1000))
                .toArray();
        return new Freezes(columns, unit, clockUnit, rows);
    }

    private static double ms(FrameColumns columns, Unit unit, int row) {
        return columns.interval(row) > 0 ? unit.toMs(columns.interval(row)) : 0;
    }

    /**
     * Gives the clock's time to each frame that an engine has cut off: one that has the longest value of the whole log.
     * Any other freeze could as well be rows that are missing. Says what it did.
     */
    Optional<String> restoreCapped() {
        if (rows.length == 0 || rows.length > columns.size() / 10) {
            return Optional.empty();
        }
        double capMs = IntStream.range(0, columns.size())
                .mapToDouble(row -> ms(columns, unit, row))
                .max()
                .orElse(0);
        int restored = 0;
        for (int row : rows) {
            int capped = ms(columns, unit, row) >= ms(columns, unit, row - 1) ? row : row - 1;
            if (capMs >= LOWEST_CAP_MS && Math.abs(ms(columns, unit, capped) - capMs) < 1) {
                columns.setInterval(capped, unit.fromMs(clockUnit.toMs(columns.clockStep(row))));
                restored++;
            }
        }
        return restored == 0
                ? Optional.empty()
                : Optional.of(String.format(
                        Locale.ROOT,
                        "The frame times stop at %.0f ms, so the log's clock gives the length of %s.",
                        capMs,
                        Words.count(restored, "longer frame")));
    }

    /** Whether a few long gaps hold nearly all the missing time. Between spot samples, it is spread over every row. */
    boolean areFewAndExplain(double missingMs) {
        return rows.length <= columns.size() / 100
                && clockUnit.toMs(IntStream.of(rows)
                                .mapToDouble(columns::clockStep)
                                .sum())
                        > 0.9 * missingMs;
    }

    /** Empty if there are none. */
    String describe(String place) {
        return IntStream.of(rows)
                .reduce((one, other) -> columns.clockStep(other) > columns.clockStep(one) ? other : one)
                .stream()
                .mapToObj(row -> String.format(
                        Locale.ROOT,
                        "At %s the clock shows %.0f ms and the frame time %.0f ms%s: a freeze, a pause or missing rows, which no figure counts.",
                        columns.nameOf(row, place),
                        clockUnit.toMs(columns.clockStep(row)),
                        ms(columns, unit, row),
                        rows.length > 1 ? ", the longest of " + rows.length + " such gaps" : ""))
                .findFirst()
                .orElse("");
    }
}
