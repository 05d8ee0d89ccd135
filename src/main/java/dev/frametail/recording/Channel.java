package dev.frametail.recording;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Something that a log measures beside the interval. Each has one meaning whichever tool wrote it: a reader undoes its
 * tool's row offsets and units. The keys are stored and sent, so they never change.
 */
public enum Channel {
    /** The part of the interval that was spent outside Present. It includes the game's own waits and limiters. */
    CPU_BUSY("cpuBusyMs", "CPU busy", "ms", Kind.FRAME),
    /** The rest of the same interval, spent inside Present. */
    CPU_WAIT("cpuWaitMs", "CPU wait", "ms", Kind.FRAME),
    /** The GPU's work on the frame that ends the interval. A slow one usually delays a later interval. */
    GPU_BUSY("gpuBusyMs", "GPU busy", "ms", Kind.FRAME),
    /** From the end of the interval until the GPU had finished that frame. */
    GPU_DONE("gpuDoneMs", "GPU done after", "ms", Kind.FRAME),
    /** The time between two changes of the screen. A frame that was never shown has none. */
    DISPLAYED("displayedMs", "Displayed", "ms", Kind.FRAME),
    DISPLAY_LATENCY("displayLatencyMs", "Display latency", "ms", Kind.FRAME),
    INPUT_LATENCY("inputLatencyMs", "Input latency", "ms", Kind.FRAME),
    PC_LATENCY("pcLatencyMs", "PC latency", "ms", Kind.FRAME),
    ANIMATION_ERROR("animationErrorMs", "Animation error", "ms", Kind.FRAME),
    /** How long at least one thread compiled, which is less than the threads' times added up. */
    SHADER_COMPILE("shaderCompileMs", "Shader compilation", "ms", Kind.FRAME),
    /** The desktop compositor's own latest frame time, in a log that has its frames too. */
    COMPOSITOR("compositorMs", "Compositor's frame", "ms", Kind.FRAME),
    /** An engine's own timers, such as this and the next two, may lag the interval by an unknown number of rows. */
    GAME_THREAD("gameThreadMs", "Game thread", "ms", Kind.FRAME),
    RENDER_THREAD("renderThreadMs", "Render thread", "ms", Kind.FRAME),
    ENGINE_GPU("engineGpuMs", "GPU time", "ms", Kind.FRAME),
    /** From when an Android frame was due until it was complete. Frames overlap, so it is no interval. */
    WORK("workMs", "Frame work", "ms", Kind.FRAME),
    /** How long the {@link #ACTIVITY} took. */
    ACTIVITY_TIME("activityMs", "Longest activity", "ms", Kind.FRAME),
    /** The code of the {@link Activity} that took the most of the interval. */
    ACTIVITY("activity", "Activity", "", Kind.STATE),
    REFRESH_PERIOD("refreshPeriodMs", "Refresh period", "ms", Kind.STATE),
    /** How many frames Chrome dropped since the row before. They have no rows of their own. */
    DROPPED_FRAMES("droppedFrames", "Dropped frames", "", Kind.STATE),
    /** How many frames missed Android's deadline since the row before. */
    JANKY_FRAMES("jankyFrames", "Janky frames", "", Kind.STATE),
    /** How many of the interval's refreshes a page or an app let pass by choice, as under a cap. Its frame is on time. */
    SKIPPED_REFRESHES("skippedRefreshes", "Refreshes skipped by choice", "", Kind.STATE),
    /** 1 for a frame that never reached the screen. */
    DROPPED("dropped", "Dropped", "", Kind.STATE),
    /** 1 for a generated frame. Where a log gives only a multiplier, the share of such frames. */
    GENERATED("generated", "Generated", "", Kind.STATE),
    /** 1 or 0 where the user or the game says that frame generation is on or off. */
    FRAME_GENERATION("frameGeneration", "Frame generation", "", Kind.STATE),
    /** 1 or more with VSync. */
    SYNC_INTERVAL("syncInterval", "Sync interval", "", Kind.STATE),
    /** The code of a {@link PresentMode}. */
    PRESENT_MODE("presentMode", "Present mode", "", Kind.STATE),
    /** Says that a stream's row is a spot sample, and how far the log's clock moved since the sample before. */
    SAMPLE_STEP("sampleStepMs", "Time since the last sample", "ms", Kind.STATE),
    GPU_LOAD("gpuLoadPercent", "GPU load", "%", Kind.SENSOR),
    GPU_TEMPERATURE("gpuTemperatureC", "GPU temperature", "°C", Kind.SENSOR),
    GPU_CLOCK("gpuClockMhz", "GPU clock", "MHz", Kind.SENSOR),
    GPU_POWER("gpuPowerW", "GPU power", "W", Kind.SENSOR),
    VIDEO_MEMORY("videoMemoryGib", "Video memory", "GiB", Kind.SENSOR),
    VIDEO_MEMORY_SIZE("videoMemorySizeGib", "Video memory installed", "GiB", Kind.SENSOR),
    SWAP_USED("swapUsedGib", "Swap in use", "GiB", Kind.SENSOR),
    CPU_LOAD("cpuLoadPercent", "CPU load", "%", Kind.SENSOR),
    CPU_TEMPERATURE("cpuTemperatureC", "CPU temperature", "°C", Kind.SENSOR),
    CPU_POWER("cpuPowerW", "CPU power", "W", Kind.SENSOR),
    /** 1 while the driver holds the GPU back for this reason. */
    GPU_POWER_LIMITED("gpuPowerLimited", "GPU at its power limit", "", Kind.SENSOR),
    GPU_TEMPERATURE_LIMITED("gpuTemperatureLimited", "GPU at its temperature limit", "", Kind.SENSOR),
    /** A monitoring tool's reading, in a log that has no frames. */
    FRAME_RATE("frameRateFps", "Frame rate", "FPS", Kind.SENSOR);

    public static final Set<Channel> ALL = Collections.unmodifiableSet(EnumSet.allOf(Channel.class));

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

    Channel(String key, String label, String unit, Kind kind) {
        this.key = key;
        this.label = label;
        this.unit = unit;
        this.kind = kind;
    }

    public static Optional<Channel> withKey(String key) {
        return Arrays.stream(values()).filter(each -> each.key.equals(key)).findFirst();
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

    @Override
    public String toString() {
        return key;
    }
}
