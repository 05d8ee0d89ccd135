package dev.frametail.logs.tools;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.table.ChannelColumns;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.Row;
import dev.frametail.logs.table.TableFormat;
import dev.frametail.logs.table.TimeColumn;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Condition;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MangoHud, whose {@code frametime} is in microseconds up to 0.6.8 and in milliseconds since. */
public final class MangoHudFormat implements TableFormat {
    /** fps × frametime is a thousand in milliseconds and a million in microseconds; this lies between. */
    private static final double PRODUCT_BETWEEN_UNITS = 30_000;

    /** Without fps: no game runs under 4 frames a second, nor over 4000, for most of a log. */
    private static final double FRAME_TIME_BETWEEN_UNITS = 250;

    private static final String REMEDY = "Set log_interval=0 in MangoHud's configuration to log every frame.";
    private static final double KIB_PER_GIB = 1024 * 1024;

    private final TimeColumn time;
    private final int fps;
    private final Clock clock;
    private final boolean decidesUnit;
    private final Conditions conditions = new Conditions("MangoHud");
    private long leadOfMicroseconds;

    MangoHudFormat(Source source, Header header, List<List<String>> rowsAbove) {
        time = TimeColumn.of(source, header, header.find("frametime"), Unit.MS, false);
        fps = header.find("fps");
        // Older versions count elapsed in microseconds, and a home-made log with these columns in any unit.
        List<Unit> units =
                header.has("cpu_load") ? List.of(Unit.NS, Unit.US) : List.of(Unit.NS, Unit.US, Unit.MS, Unit.S);
        clock = header.has("elapsed") ? new Clock(header.find("elapsed"), units, true, REMEDY) : Clock.namedIn(header);
        decidesUnit = source.options().unit() == null && time.index() == header.find("frametime");
        for (int row = 0; row + 1 < rowsAbove.size(); row++) {
            Header names = Header.of(rowsAbove.get(row));
            if (namesSystem(names)) {
                readSystem(names, rowsAbove.get(row + 1));
            }
        }
    }

    public static @Nullable LogReader open(LogStart start) {
        return recognises(start.header(), start.rowsAbove())
                ? start.table(new MangoHudFormat(start.source(), start.header(), start.rowsAbove()))
                : null;
    }

    private static boolean recognises(Header header, List<List<String>> rowsAbove) {
        if (!header.has("frametime")) {
            return false;
        }
        for (List<String> row : rowsAbove) {
            if (namesSystem(Header.of(row))) {
                return true;
            }
        }
        return header.has("cpu_load")
                || (header.has("fps") && (header.has("elapsed") || header.keys().size() == 2));
    }

    public static boolean namesSystem(Header names) {
        return names.has("os") && names.has("cpu") && names.has("gpu");
    }

    private void readSystem(Header names, List<String> values) {
        // MangoHud does not quote, so a comma in a name shifts the cells after it.
        if (values.size() > names.keys().size()) {
            return;
        }
        for (int column = 0; column < values.size(); column++) {
            String value = values.get(column);
            switch (names.keys().get(column)) {
                case "os" -> conditions.with(Condition.OS, value);
                case "cpu" -> conditions.with(Condition.CPU, value);
                case "gpu" -> conditions.with(Condition.GPU, value);
                case "driver" -> conditions.with(Condition.DRIVER, value);
                case "ram" -> conditions.with(Condition.RAM, value.matches("[0-9]{6,12}") ? gibibytes(value) : value);
                default -> {}
            }
        }
    }

    private static String gibibytes(String kibibytes) {
        return Math.round(Long.parseLong(kibibytes) / KIB_PER_GIB * 10) / 10.0 + " GiB";
    }

    @Override
    public String id() {
        return "mangohud";
    }

    @Override
    public TimeColumn time() {
        return time;
    }

    /** Each row votes on the unit, which finds the side that the median is on without keeping the rows. */
    @Override
    public double value(Row row) {
        double value = row.number(time.index());
        double product = value * row.number(fps);
        if (product > 0) {
            leadOfMicroseconds += product > PRODUCT_BETWEEN_UNITS ? 1 : -1;
        } else if (value > 0) {
            leadOfMicroseconds += value > FRAME_TIME_BETWEEN_UNITS ? 1 : -1;
        }
        return value;
    }

    @Override
    public Unit unit() {
        return decidesUnit && leadOfMicroseconds > 0 ? Unit.US : time.unit();
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public ChannelColumns channels(Header header, Set<Channel> wanted) {
        return new ChannelColumns(header, wanted)
                .column(Channel.GPU_LOAD, "gpu_load")
                .nonZero(Channel.GPU_TEMPERATURE, "gpu_temp")
                .nonZero(Channel.GPU_CLOCK, "gpu_core_clock")
                .nonZero(Channel.GPU_POWER, "gpu_power")
                .nonZero(Channel.VIDEO_MEMORY, "gpu_vram_used")
                .column(Channel.SWAP_USED, "swap_used")
                .column(Channel.CPU_LOAD, "cpu_load")
                .nonZero(Channel.CPU_TEMPERATURE, "cpu_temp")
                .nonZero(Channel.CPU_POWER, "cpu_power");
    }

    @Override
    public boolean mayStartWithJunk() {
        return true;
    }

    @Override
    public Conditions conditions(Row first) {
        return conditions;
    }

    @Override
    public List<String> notes() {
        return decidesUnit && fps == Header.ABSENT
                ? List.of("With no fps column, the unit is judged by the size of the values.")
                : List.of();
    }
}
