package dev.frametail.logs.tools;

import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Unit;
import dev.frametail.logs.table.ChannelColumns;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.Row;
import dev.frametail.logs.table.TableFormat;
import dev.frametail.logs.table.TimeColumn;
import dev.frametail.recording.Channel;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Unreal Engine's CSV profiler, which adds columns as it runs and ends with its header and a row of metadata; and its
 * FPS chart, whose frames come under a small table of percentiles.
 */
public record UnrealFormat(TimeColumn time, Clock clock, int markColumn, String tool) implements TableFormat {
    private static final Set<String> METADATA_KEYS = Set.of("[hasheaderrowatend]", "[platform]", "[loginid]");

    public static @Nullable LogReader open(LogStart start) {
        Header header = start.header();
        boolean isProfile = header.has("FrameTime") && header.has("EVENTS", "GameThreadTime");
        boolean isChart = header.has("Time (sec)") && header.has("Frame (ms)") && header.has("GT (ms)");
        if (!isProfile && !isChart) {
            return null;
        }
        TimeColumn time = TimeColumn.of(start.source(), header, header.find("FrameTime", "Frame (ms)"), Unit.MS, false);
        Clock clock = isChart
                ? new Clock(header.find("Time (sec)"), List.of(Unit.S), false, "Use the file as the engine wrote it.")
                : time.index() == header.find("FrameTime") ? Clock.namedIn(header) : Clock.NONE;
        return start.table(new UnrealFormat(
                time, clock, header.find("EVENTS"), isChart ? "Unreal FPS chart" : "Unreal CSV profiler"));
    }

    @Override
    public ChannelColumns channels(Header header, Set<Channel> wanted) {
        return new ChannelColumns(header, wanted)
                .nonZero(Channel.GAME_THREAD, "GameThreadTime", "GT (ms)")
                .nonZero(Channel.RENDER_THREAD, "RenderThreadTime", "RT (ms)")
                .nonZero(Channel.ENGINE_GPU, "GPUTime", "GPU (ms)");
    }

    @Override
    public String id() {
        return "unreal";
    }

    @Override
    public boolean isTooWide(Row row, int headerWidth) {
        return false;
    }

    /** The metadata has the user's login id. */
    @Override
    public boolean isMetadata(Row row) {
        for (int cell = 0; cell < row.size(); cell++) {
            if (row.firstByte(cell) == '['
                    && METADATA_KEYS.contains(row.text(cell).toLowerCase(Locale.ROOT))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Conditions conditions(Row first) {
        return new Conditions(tool);
    }
}
