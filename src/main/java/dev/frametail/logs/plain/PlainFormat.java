package dev.frametail.logs.plain;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.Source;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.Row;
import dev.frametail.logs.table.SwapChains;
import dev.frametail.logs.table.TableFormat;
import dev.frametail.logs.table.TimeColumn;
import java.util.List;

/**
 * One number a line, or the column of any table that {@link Proof} has found. Its other columns are not read.
 */
record PlainFormat(TimeColumn time, Clock clock, int application, List<String> notes, List<String> doubts)
        implements TableFormat {
    PlainFormat with(Clock other) {
        return new PlainFormat(time, other, application, notes, doubts);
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
