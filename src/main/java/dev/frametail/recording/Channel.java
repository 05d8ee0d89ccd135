package dev.frametail.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/**
 * Something that a log measures beside the interval: a constant below, or a program's own timer. Each has one meaning whichever tool wrote it: a reader undoes its
 * tool's row offsets and units. The keys are stored and sent, so they never change.
 */
public final class Channel implements Comparable<Channel> {
    /** How many of a program's own timers a run keeps. */
    public static final int MOST_TIMERS = 16;

    public static final int LONGEST_TIMER_BYTES = 64;

    private static final String TIMER = "timer.";
    private static final Map<String, Channel> FIXED = new LinkedHashMap<>();

    /** There is one object for each timer that is in use, so that channels can be compared by identity. */
    private static final Map<String, WeakReference<Channel>> TIMERS = new WeakHashMap<>();

    /** The part of the interval that was spent outside Present. It includes the game's own waits and limiters. */
    public static final Channel CPU_BUSY = fixed("cpuBusyMs", "CPU busy", "ms", Kind.FRAME);
    /** The rest of the same interval, spent inside Present. */
    public static final Channel CPU_WAIT = fixed("cpuWaitMs", "CPU wait", "ms", Kind.FRAME);
    /** The GPU's work on the frame that ends the interval. A slow one usually delays a later interval. */
    public static final Channel GPU_BUSY = fixed("gpuBusyMs", "GPU busy", "ms", Kind.FRAME);
    /** From the end of the interval until the GPU had finished that frame. */
    public static final Channel GPU_DONE = fixed("gpuDoneMs", "GPU done after", "ms", Kind.FRAME);
    /** The time between two changes of the screen. A frame that was never shown has none. */
    public static final Channel DISPLAYED = fixed("displayedMs", "Displayed", "ms", Kind.FRAME);

    public static final Channel DISPLAY_LATENCY = fixed("displayLatencyMs", "Display latency", "ms", Kind.FRAME);
    public static final Channel INPUT_LATENCY = fixed("inputLatencyMs", "Input latency", "ms", Kind.FRAME);
    public static final Channel PC_LATENCY = fixed("pcLatencyMs", "PC latency", "ms", Kind.FRAME);
    public static final Channel ANIMATION_ERROR = fixed("animationErrorMs", "Animation error", "ms", Kind.FRAME);
    /** How long at least one thread compiled, which is less than the threads' times added up. */
    public static final Channel SHADER_COMPILE = fixed("shaderCompileMs", "Shader compilation", "ms", Kind.FRAME);
    /** The desktop compositor's own latest frame time, in a log that has its frames too. */
    public static final Channel COMPOSITOR = fixed("compositorMs", "Compositor's frame", "ms", Kind.FRAME);
    /** An engine's own timers, such as this and the next two, may lag the interval by an unknown number of rows. */
    public static final Channel GAME_THREAD = fixed("gameThreadMs", "Game thread", "ms", Kind.FRAME);

    public static final Channel RENDER_THREAD = fixed("renderThreadMs", "Render thread", "ms", Kind.FRAME);
    public static final Channel ENGINE_GPU = fixed("engineGpuMs", "GPU time", "ms", Kind.FRAME);
    /** From when an Android frame was due until it was complete. Frames overlap, so it is no interval. */
    public static final Channel WORK = fixed("workMs", "Frame work", "ms", Kind.FRAME);
    /** How long the {@link #ACTIVITY} took. */
    public static final Channel ACTIVITY_TIME = fixed("activityMs", "Longest activity", "ms", Kind.FRAME);
    /** The code of the {@link Activity} that took the most of the interval. */
    public static final Channel ACTIVITY = fixed("activity", "Activity", "", Kind.STATE);

    public static final Channel REFRESH_PERIOD = fixed("refreshPeriodMs", "Refresh period", "ms", Kind.STATE);
    /** How many frames Chrome dropped since the row before. They have no rows of their own. */
    public static final Channel DROPPED_FRAMES = fixed("droppedFrames", "Dropped frames", "", Kind.STATE);
    /** How many frames missed Android's deadline since the row before. */
    public static final Channel JANKY_FRAMES = fixed("jankyFrames", "Janky frames", "", Kind.STATE);
    /** How many of the interval's refreshes a page or an app let pass by choice, as under a cap. Its frame is on time. */
    public static final Channel SKIPPED_REFRESHES =
            fixed("skippedRefreshes", "Refreshes skipped by choice", "", Kind.STATE);
    /** 1 for a frame that never reached the screen. */
    public static final Channel DROPPED = fixed("dropped", "Dropped", "", Kind.STATE);
    /** 1 for a generated frame. Where a log gives only a multiplier, the share of such frames. */
    public static final Channel GENERATED = fixed("generated", "Generated", "", Kind.STATE);
    /** 1 or 0 where the user or the game says that frame generation is on or off. */
    public static final Channel FRAME_GENERATION = fixed("frameGeneration", "Frame generation", "", Kind.STATE);
    /** 1 or more with VSync. */
    public static final Channel SYNC_INTERVAL = fixed("syncInterval", "Sync interval", "", Kind.STATE);
    /** The code of a {@link PresentMode}. */
    public static final Channel PRESENT_MODE = fixed("presentMode", "Present mode", "", Kind.STATE);
    /** Says that a stream's row is a spot sample, and how far the log's clock moved since the sample before. */
    public static final Channel SAMPLE_STEP = fixed("sampleStepMs", "Time since the last sample", "ms", Kind.STATE);

    public static final Channel GPU_LOAD = fixed("gpuLoadPercent", "GPU load", "%", Kind.SENSOR);
    public static final Channel GPU_TEMPERATURE = fixed("gpuTemperatureC", "GPU temperature", "°C", Kind.SENSOR);
    public static final Channel GPU_CLOCK = fixed("gpuClockMhz", "GPU clock", "MHz", Kind.SENSOR);
    public static final Channel GPU_POWER = fixed("gpuPowerW", "GPU power", "W", Kind.SENSOR);
    public static final Channel VIDEO_MEMORY = fixed("videoMemoryGib", "Video memory", "GiB", Kind.SENSOR);
    public static final Channel VIDEO_MEMORY_SIZE =
            fixed("videoMemorySizeGib", "Video memory installed", "GiB", Kind.SENSOR);
    public static final Channel SWAP_USED = fixed("swapUsedGib", "Swap in use", "GiB", Kind.SENSOR);
    public static final Channel CPU_LOAD = fixed("cpuLoadPercent", "CPU load", "%", Kind.SENSOR);
    public static final Channel CPU_TEMPERATURE = fixed("cpuTemperatureC", "CPU temperature", "°C", Kind.SENSOR);
    public static final Channel CPU_POWER = fixed("cpuPowerW", "CPU power", "W", Kind.SENSOR);
    /** 1 while the driver holds the GPU back for this reason. */
    public static final Channel GPU_POWER_LIMITED = fixed("gpuPowerLimited", "GPU at its power limit", "", Kind.SENSOR);

    public static final Channel GPU_TEMPERATURE_LIMITED =
            fixed("gpuTemperatureLimited", "GPU at its temperature limit", "", Kind.SENSOR);
    /** A monitoring tool's reading, in a log that has no frames. */
    public static final Channel FRAME_RATE = fixed("frameRateFps", "Frame rate", "FPS", Kind.SENSOR);

    /** Among the channels that a caller wants, it stands for every timer. It has no values itself. */
    public static final Channel ANY_TIMER = new Channel(TIMER, "Timers", "ms", Kind.FRAME, Integer.MAX_VALUE);

    public static final Set<Channel> ALL = Collections.unmodifiableSet(new TreeSet<>(
            Stream.concat(FIXED.values().stream(), Stream.of(ANY_TIMER)).toList()));

    public static final int MOST_IN_A_RUN = FIXED.size() + MOST_TIMERS;

    /** No measurement comes near it, while a tool's unset or overflowed counter is far beyond. */
    private static final double LARGEST_PLAUSIBLE = 1e6;

    public enum Kind {
        /** A time in ms for each frame. */
        FRAME,
        /** A flag or setting for each frame, of which 0 is a real value. */
        STATE,
        /** Read every 0.1 to 1 s, so it explains a stretch and never one frame. */
        SENSOR
    }

    private final String key;
    private final String label;
    private final String unit;
    private final Kind kind;
    private final int order;

    private Channel(String key, String label, String unit, Kind kind, int order) {
        this.key = key;
        this.label = label;
        this.unit = unit;
        this.kind = kind;
        this.order = order;
    }

    private static Channel fixed(String key, String label, String unit, Kind kind) {
        Channel channel = new Channel(key, label, unit, kind, FIXED.size());
        FIXED.put(key, channel);
        return channel;
    }

    /** One of the constants, or {@code timer.NAME}. A name has no comma, so that keys can be listed. */
    public static Optional<Channel> withKey(String key) {
        if (!key.startsWith(TIMER)) {
            return Optional.ofNullable(FIXED.get(key));
        }
        String name = key.substring(TIMER.length());
        boolean isName = name.getBytes(UTF_8).length <= LONGEST_TIMER_BYTES
                && !name.isBlank()
                && name.matches("[^\\p{C},\"\\\\]+");
        return isName ? Optional.of(timer(key, name)) : Optional.empty();
    }

    private static synchronized Channel timer(String key, String name) {
        WeakReference<Channel> known = TIMERS.get(key);
        Channel timer = known == null ? null : known.get();
        if (timer == null) {
            timer = new Channel(key, name, "ms", Kind.FRAME, Integer.MAX_VALUE);
            // The entry lasts as long as its key, which must therefore be the new timer's own string.
            TIMERS.remove(key);
            TIMERS.put(key, new WeakReference<>(timer));
        }
        return timer;
    }

    /** Whether it is the time that a program spent on something that it has named itself, which is the {@link #label}. */
    public boolean isTimer() {
        return order == Integer.MAX_VALUE;
    }

    public boolean isAmong(Set<Channel> wanted) {
        return wanted.contains(this) || (isTimer() && wanted.contains(ANY_TIMER));
    }

    /** Whether a run that has these channels can take this one too. */
    public boolean fitsBeside(Collection<Channel> others) {
        return !isTimer()
                || others.contains(this)
                || others.stream().filter(Channel::isTimer).count() < MOST_TIMERS;
    }

    /** The constants as they are declared, and then timers by name. */
    @Override
    public int compareTo(Channel other) {
        return order == other.order ? key.compareTo(other.key) : Integer.compare(order, other.order);
    }

    /** A measurement as it is kept: NaN for none, and for garbage. */
    public float cleaned(double measured) {
        boolean mayBeNegative = this == ANIMATION_ERROR || this == GPU_DONE || this == SYNC_INTERVAL;
        return Math.abs(measured) < LARGEST_PLAUSIBLE && (measured >= 0 || mayBeNegative)
                ? (float) measured
                : Float.NaN;
    }

    /** Whether a whole column says anything. Tools write zeros for what they do not measure. */
    public boolean isMeasuredIn(float[] values) {
        for (float value : values) {
            // Were every frame dropped, it is the display that went untracked.
            boolean tells = this == DROPPED ? value == 0 : value != 0 || (kind == Kind.STATE && this != PRESENT_MODE);
            if (tells && !Float.isNaN(value)) {
                return true;
            }
        }
        return false;
    }

    /** Its name in JSON and in the database. */
    public String key() {
        return key;
    }

    public String label() {
        return label;
    }

    public String unit() {
        return unit;
    }

    public Kind kind() {
        return kind;
    }

    @JsonValue
    @Override
    public String toString() {
        return key;
    }
}
