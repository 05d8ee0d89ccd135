package dev.frametail.logs.table;

import dev.frametail.logs.Header;
import dev.frametail.logs.Lines;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.logs.table.LeftOut.Cause;
import org.jspecify.annotations.Nullable;

/** Tells the rows of frames from what a crash, an editor or a spreadsheet has left among them. */
final class RowCheck {
    private static final String[] TOTALS = {
        "total", "totals", "sum", "average", "avg", "mean", "median", "min", "minimum", "max", "maximum", "count",
        "stdev", "p95", "p99"
    };

    private final Source source;
    private final TableFormat format;
    private final Header header;
    private final Row row;
    private final int time;
    private final int width;
    private int lastSize;
    private int lastFirstByte;

    RowCheck(Source source, TableLayout layout, Row row) {
        this.source = source;
        this.row = row;
        format = layout.format();
        header = layout.header();
        time = format.time().index();
        width = header.keys().size();
    }

    boolean fitsHeader() {
        return row.size() > time && !isTooWide();
    }

    /** Null for a row of a frame, even if the log says that it has no time for it. */
    @Nullable
    Cause causeToLeaveOut(double value, Lines lines) {
        if (format.isMetadata(row)) {
            return format.metadata();
        }
        int firstByte = row.firstByte(0);
        boolean startsAsUsual =
                firstByte == lastFirstByte || firstByte == '.' || (firstByte >= '0' && firstByte <= '9');
        if (startsAsUsual && row.size() == lastSize && !Double.isNaN(value) && !isTooWide() && lines.isEnded()) {
            return null;
        }
        Cause cause = examine(value, lines);
        if (cause == null) {
            lastSize = row.size();
            lastFirstByte = firstByte;
        }
        return cause;
    }

    private @Nullable Cause examine(double value, Lines lines) {
        boolean hasValue = !Double.isNaN(value);
        if (!hasValue && !isMarkedMissing() && repeatsHeader(lines.number())) {
            return Cause.HEADER;
        }
        if (startsComment() || (!hasValue && lastSize == 0 && namesUnits())) {
            return Cause.COMMENT;
        }
        if (row.size() > 1 && lastSize > 0 && startsTotals()) {
            return Cause.TOTALS;
        }
        // Some tools write short rows, so one counts as cut only where the cut may have changed what is read.
        boolean isShort = row.size() < lastSize && row.size() < width;
        if (isShort && (!lines.isEnded() || row.size() == time + 1)) {
            return Cause.CUT_OFF;
        }
        if (isTooWide()) {
            return Cause.TOO_WIDE;
        }
        return hasValue || isMarkedMissing() ? null : Cause.UNREADABLE;
    }

    private boolean isTooWide() {
        return format.isTooWide(row, width);
    }

    private boolean isMarkedMissing() {
        return row.size() > time && Numbers.isMissing(row.text(time));
    }

    /** A spreadsheet's errors, such as #REF! and #N/A, start as a comment does. */
    private boolean startsComment() {
        int first = row.firstByte(0);
        return (first == '#' || first == '/' || first == '`') && row.text(0).matches("(?!#[A-Z/0]+[!?A]$)(#|//|```).*");
    }

    private boolean startsTotals() {
        for (String word : TOTALS) {
            if (row.spells(0, word)) {
                return true;
            }
        }
        return false;
    }

    private boolean namesUnits() {
        for (int cell = 0; cell < row.size(); cell++) {
            if (!Double.isNaN(row.number(cell))) {
                return false;
            }
        }
        return TimeColumn.unitIn(row.text(time)) != null
                || (row.size() > 1 && row.text(time).matches("-?"));
    }

    private boolean repeatsHeader(long line) {
        String key = header.keys().get(time);
        int column =
                key.isEmpty() ? Header.ABSENT : Header.of(row.texts()).keys().indexOf(key);
        if (column != Header.ABSENT && column != header.keys().indexOf(key)) {
            throw source.invalid(
                    "line " + line + " starts a table with other columns; give each log as a file of its own");
        }
        return column != Header.ABSENT;
    }
}
