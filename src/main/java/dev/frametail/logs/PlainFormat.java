package dev.frametail.logs;

import java.util.List;

/**
 * One number a line, or the column of any table that {@link Proof} has found. Its other columns are not read; those
 * that are to be channels would be named in {@link #channels}.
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
