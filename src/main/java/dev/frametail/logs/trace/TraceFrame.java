package dev.frametail.logs.trace;

import dev.frametail.recording.Activity;
import dev.frametail.recording.Channel;
import dev.frametail.stats.Nanos;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One interval of a page or an app.
 *
 * @param workNanos 0 if unknown
 * @param isPaced whether the page or app chose to let the refreshes in it pass, so that its frame is not late
 * @param faults the frames that the platform counted as dropped or janky since the interval before
 */
public record TraceFrame(
        long nanos,
        long periodNanos,
        long workNanos,
        boolean isPaced,
        int faults,
        @Nullable Busy busy) {
    /**
     * What took the most of an interval.
     *
     * @param script the function and file that ran for the longest, or empty
     */
    public record Busy(Activity activity, long nanos, String script) {}

    public TraceFrame withMoreFaults(int more) {
        return new TraceFrame(nanos, periodNanos, workNanos, isPaced, faults + more, busy);
    }

    public TraceFrame with(@Nullable Busy known) {
        return new TraceFrame(nanos, periodNanos, workNanos, isPaced, faults, known);
    }

    public long missedRefreshes() {
        return isPaced ? 0 : emptyRefreshes();
    }

    long skippedRefreshes() {
        return isPaced ? emptyRefreshes() : 0;
    }

    private long emptyRefreshes() {
        return Math.max(0, Math.round((double) nanos / periodNanos) - 1);
    }

    /** The {@code faultChannel} is null where the platform counts no faults. */
    public Map<Channel, Float> channels(@Nullable Channel faultChannel, Set<Channel> wanted) {
        Map<Channel, Float> values = new TreeMap<>();
        putMs(values, Channel.REFRESH_PERIOD, periodNanos);
        putMs(values, Channel.WORK, workNanos);
        if (faultChannel != null) {
            values.put(faultChannel, (float) faults);
        }
        if (skippedRefreshes() > 0) {
            values.put(Channel.SKIPPED_REFRESHES, (float) skippedRefreshes());
        }
        if (busy != null) {
            values.put(Channel.ACTIVITY, (float) busy.activity().code());
            putMs(values, Channel.ACTIVITY_TIME, busy.nanos());
        }
        values.keySet().retainAll(wanted);
        return values;
    }

    /** In whole microseconds, which are stored in far less room. */
    private static void putMs(Map<Channel, Float> values, Channel channel, long nanos) {
        float ms = channel.cleaned(Math.rint(Nanos.toMs((double) nanos) * 1000) / 1000);
        if (ms > 0) {
            values.put(channel, ms);
        }
    }
}
