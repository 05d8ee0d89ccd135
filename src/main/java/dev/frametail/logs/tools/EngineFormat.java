package dev.frametail.logs.tools;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.Lines;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.logs.table.ChannelColumns;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.LeftOut;
import dev.frametail.logs.table.Row;
import dev.frametail.logs.table.TableFormat;
import dev.frametail.logs.table.TableLayout;
import dev.frametail.logs.table.TableReader;
import dev.frametail.logs.table.TimeColumn;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The table that any program can print among its other output: {@code intervalMs}, channels by their keys, and marks. */
public final class EngineFormat implements TableFormat {
    private static final String INTERVAL = "intervalMs";
    private static final String TIMER = "timer.";
    private static final int MOST_NAMED = 12;

    private final TimeColumn time;
    private final Clock clock;
    private final int width;
    private final int mark;
    private final Map<Channel, Integer> columns = new TreeMap<>();
    private final List<String> unused = new ArrayList<>();

    private EngineFormat(Header header, TimeColumn time) {
        this.time = time;
        clock = time.index() == header.find(INTERVAL) ? Clock.namedIn(header) : Clock.NONE;
        width = header.names().size();
        mark = header.find("mark");
        for (int column = 0; column < width; column++) {
            Optional<Channel> channel = channelNamed(header.names().get(column))
                    .filter(one -> !columns.containsKey(one) && one.fitsBeside(columns.keySet()));
            if (channel.isPresent()) {
                columns.put(channel.get(), column);
            } else if (!List.of(time.index(), clock.column(), mark).contains(column)
                    && !header.name(column).isEmpty()) {
                unused.add("'" + header.name(column) + "'");
            }
        }
    }

    /** A table of intervals without a channel or a mark is a plain one. */
    public static @Nullable LogReader open(LogStart start) {
        EngineFormat format = of(start.source(), start.header());
        return format == null ? null : start.table(format);
    }

    /** Reads on to a header that comes after much other output. Null if none does. */
    public static @Nullable LogReader search(LogStart start) throws IOException {
        Lines lines = start.lines();
        Row row = new Row(lines, ',', start.numbers());
        while (start.skipOtherOutput()) {
            if (!lines.isTooLong() && lines.text().contains(INTERVAL)) {
                row.split();
                Header header = Header.of(row.texts());
                EngineFormat format = of(start.source(), header);
                if (format != null) {
                    return new TableReader(
                            start.source(), lines, new TableLayout(format, header, ',', start.numbers()));
                }
            }
        }
        return null;
    }

    private static @Nullable EngineFormat of(Source source, Header header) {
        boolean isOurs = header.has(INTERVAL)
                && (header.has("mark")
                        || header.names().stream()
                                .anyMatch(name -> channelNamed(name).isPresent()));
        return isOurs
                ? new EngineFormat(header, TimeColumn.of(source, header, header.find(INTERVAL), Unit.MS, false))
                : null;
    }

    /** Only a timer's own name keeps its case. The clock of spot samples is for streams alone. */
    private static Optional<Channel> channelNamed(String name) {
        if (name.regionMatches(true, 0, TIMER, 0, TIMER.length())) {
            return Channel.withKey(TIMER + name.substring(TIMER.length()).strip());
        }
        return Channel.ALL.stream()
                .filter(channel -> !channel.isTimer() && channel != Channel.SAMPLE_STEP)
                .filter(channel -> Header.key(channel.key()).equals(Header.key(name)))
                .findFirst();
    }

    @Override
    public String id() {
        return "plain";
    }

    @Override
    public TimeColumn time() {
        return time;
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public int markColumn() {
        return mark;
    }

    @Override
    public ChannelColumns channels(Header header, Set<Channel> wanted) {
        ChannelColumns channels = new ChannelColumns(header, wanted);
        columns.forEach((channel, column) -> channels.formula(channel, row -> row.number(column), column));
        return channels;
    }

    /** A mark in the last column may have unquoted commas. A number there has been pushed over by decimal commas. */
    @Override
    public void repair(Row row) {
        if (mark == width - 1
                && row.size() > width
                && row.filledSize() > width
                && !row.isEmpty(mark)
                && Double.isNaN(row.number(mark))) {
            row.join(mark, row.filledSize() - 1);
        }
    }

    /** A row has all its cells, though it may lack a mark at its end. One whose channels are numbers is at worst damaged. */
    @Override
    public boolean isMetadata(Row row) {
        int interval = time.index();
        if (!row.isEmpty(interval) && !Double.isNaN(row.number(interval))) {
            return row.size() < (mark == width - 1 && width > 2 ? width - 1 : width);
        }
        String text = row.text(interval);
        boolean hasChannels = width > 2
                && !columns.isEmpty()
                && columns.values().stream()
                        .allMatch(column -> !row.isEmpty(column) && !Double.isNaN(row.number(column)));
        return row.size() != width || !(hasChannels || Numbers.isMissing(text) || text.equals(INTERVAL));
    }

    @Override
    public LeftOut.Cause metadata() {
        return LeftOut.Cause.OTHER_OUTPUT;
    }

    @Override
    public Conditions conditions(Row first) {
        return new Conditions("unknown");
    }

    @Override
    public List<String> notes() {
        return unused.isEmpty()
                ? List.of()
                : List.of(Recording.Reading.UNUSED + Words.some(unused, MOST_NAMED, unused.size())
                        + ". A column is a channel's key, mark, or one of up to " + Channel.MOST_TIMERS
                        + " of the form timer.NAME.");
    }
}
