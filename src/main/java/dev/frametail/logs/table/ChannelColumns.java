package dev.frametail.logs.table;

import dev.frametail.logs.Header;
import dev.frametail.recording.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The channels that a log has and that were asked for, each with the way to work it out from a row. */
public final class ChannelColumns {
    private final Header header;
    private final Set<Channel> wanted;
    private final List<Entry> entries = new ArrayList<>();
    private int carriedColumn = Header.ABSENT;

    /** One frame's row, of a table or across JSON's arrays. */
    public interface Cells {
        /** NaN where there is none, as in {@link Header#ABSENT}. */
        double number(int column);

        /** As the log has it. */
        double interval();

        /** The number in the {@link #carry carried} column, one row earlier in the same swap chain. */
        double carried();

        boolean isGenerated();

        /** The code of the {@link PresentMode} that a column names; NaN for none. */
        double presentMode(int column);

        /** The desktop compositor's latest interval, in a log that has its frames too; else NaN. */
        double compositorInterval();
    }

    /** A channel may have several, of which the first with values counts. */
    record Entry(Channel channel, String source, ToDoubleFunction<Cells> formula) {}

    public ChannelColumns(Header header, Set<Channel> wanted) {
        this.header = header;
        this.wanted = wanted;
    }

    /** A channel that stands in a column as it is, under any of these names. */
    public ChannelColumns column(Channel channel, String... names) {
        return scaled(channel, 1, names);
    }

    public ChannelColumns scaled(Channel channel, double factor, String... names) {
        for (String name : names) {
            int column = header.find(name);
            formula(channel, row -> factor * row.number(column), column);
        }
        return this;
    }

    /** The same for what cannot be 0, so that a 0 is the tool's way to write "none". */
    public ChannelColumns nonZero(Channel channel, String... names) {
        for (String name : names) {
            int column = header.find(name);
            formula(channel, row -> nonZero(row.number(column)), column);
        }
        return this;
    }

    /** A channel that is worked out, if the log has all the columns that it needs. */
    public ChannelColumns formula(Channel channel, ToDoubleFunction<Cells> formula, int... needs) {
        for (int column : needs) {
            if (column == Header.ABSENT) {
                return this;
            }
        }
        if (channel.isAmong(wanted)) {
            entries.add(new Entry(channel, header.name(needs[0]), formula));
        }
        return this;
    }

    /** Names the column whose value belongs to the next row's interval. */
    public void carry(int column) {
        carriedColumn = column;
    }

    public int carriedColumn() {
        return carriedColumn;
    }

    public List<Entry> entries() {
        return entries;
    }

    /** Fills in a value for each of the {@link #entries}. */
    public void read(Cells row, float[] values) {
        for (int i = 0; i < values.length; i++) {
            Entry entry = entries.get(i);
            values[i] = entry.channel().cleaned(entry.formula().applyAsDouble(row));
        }
    }

    public static double nonZero(double value) {
        return value == 0 ? Double.NaN : value;
    }
}
