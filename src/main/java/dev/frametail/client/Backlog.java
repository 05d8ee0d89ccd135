package dev.frametail.client;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Mark;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The frames that are not durable yet, by their offset in the run. When it is full, whoever adds has to wait. */
final class Backlog {
    /** A frame with channels takes some 130 bytes in place of 8, so fewer of those are kept. */
    private static final int CAPACITY_DIVISOR_WITH_CHANNELS = 4;

    private final double[] ringMs;
    /** Beside each interval, null or a value for each of the channels seen until then. Empty until a frame has channels. */
    private float[] @Nullable [] ringChannels = {};

    private final List<Channel> channelsSeen = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();
    private long durable;
    private long added;
    private boolean isClosed;

    Backlog(int capacity) {
        ringMs = new double[capacity];
    }

    /** False once it is closed. */
    synchronized boolean add(double intervalMs, Map<Channel, Float> channels) throws InterruptedException {
        int capacity = channels.isEmpty() ? ringMs.length : Math.max(1, ringMs.length / CAPACITY_DIVISOR_WITH_CHANNELS);
        while (added - durable >= capacity && !isClosed) {
            wait();
        }
        if (isClosed) {
            return false;
        }
        if (!channels.isEmpty()) {
            for (Channel channel : channels.keySet()) {
                if (!channelsSeen.contains(channel) && channel.fitsBeside(channelsSeen)) {
                    channelsSeen.add(channel);
                }
            }
            float[] values = new float[channelsSeen.size()];
            for (int place = 0; place < values.length; place++) {
                values[place] = channels.getOrDefault(channelsSeen.get(place), Float.NaN);
            }
            ringChannels = ringChannels.length == 0 ? new float[ringMs.length][] : ringChannels;
            ringChannels[slotOf(added)] = values;
        }
        ringMs[slotOf(added++)] = intervalMs;
        return true;
    }

    /**
     * Up to {@code most} frames from an offset on. While there are fewer, and more may come, it lingers first.
     *
     * @param channelBatchBytes the limit of a batch that has channels
     */
    synchronized Batch from(long offset, int most, int channelBatchBytes, Duration linger) throws InterruptedException {
        long deadline = System.nanoTime() + linger.toNanos();
        while (added - offset < fitting(most, channelBatchBytes) && !isClosed && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        boolean withChannels = ringChannels.length > 0;
        int count = (int) Math.min(fitting(most, channelBatchBytes), added - offset);
        double[] intervalsMs = new double[count];
        Map<Channel, float[]> channels = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            intervalsMs[i] = ringMs[slotOf(offset + i)];
            float[] values = withChannels ? ringChannels[slotOf(offset + i)] : null;
            for (int place = 0; values != null && place < values.length; place++) {
                if (Float.isFinite(values[place])) {
                    channels.computeIfAbsent(channelsSeen.get(place), absent -> noValues(count))[i] = values[place];
                }
            }
        }
        return new Batch(intervalsMs, channels);
    }

    /** Marks are kept to the end, since {@code durable} does not count them. */
    synchronized void add(Mark mark) {
        marks.add(mark);
    }

    synchronized List<Mark> marks() {
        return List.copyOf(marks);
    }

    private int fitting(int most, int channelBatchBytes) {
        return channelsSeen.isEmpty() ? most : Math.min(most, Batch.framesIn(channelBatchBytes, channelsSeen.size()));
    }

    private int slotOf(long offset) {
        return (int) (offset % ringMs.length);
    }

    private static float[] noValues(int count) {
        float[] values = new float[count];
        Arrays.fill(values, Float.NaN);
        return values;
    }

    synchronized void release(long nowDurable) {
        for (; durable < Math.min(added, nowDurable); durable++) {
            if (ringChannels.length > 0) {
                ringChannels[slotOf(durable)] = null;
            }
        }
        notifyAll();
    }

    synchronized boolean canGoOnFrom(long offset) {
        return offset >= durable && offset <= added;
    }

    synchronized boolean endsAt(long offset) {
        return isClosed && offset == added;
    }

    synchronized long durable() {
        return durable;
    }

    synchronized long size() {
        return added - durable;
    }

    synchronized void close() {
        isClosed = true;
        notifyAll();
    }
}
