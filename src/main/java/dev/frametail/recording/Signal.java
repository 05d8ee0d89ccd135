package dev.frametail.recording;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;

/**
 * Something that is counted in the operating system while a game runs. Each has one meaning on every system. The keys
 * are stored and sent, so they never change.
 */
public enum Signal {
    /** Time on a processor of the thread that presents the frames. */
    RENDER_RUNNING("renderRunning", "ms"),
    /** Time that it was ready to run, but had no processor. */
    RENDER_QUEUED("renderQueued", "ms"),
    /** Time that it waited for the disk. It is estimated from the thread's state at each sample. */
    RENDER_DISK_WAIT("renderDiskWait", "ms"),
    /** What it read from the disk itself. */
    RENDER_READ("renderRead", "MB"),
    /** This and the next three are the same for any other thread of the game. */
    THREAD_RUNNING("threadRunning", "ms"),
    THREAD_QUEUED("threadQueued", "ms"),
    THREAD_DISK_WAIT("threadDiskWait", "ms"),
    THREAD_READ("threadRead", "MB"),
    /** What the game read. On Linux, only what had to come from the disk. */
    GAME_READ("gameRead", "MB"),
    /** The game's page faults that had to wait for a file or for swap. */
    GAME_FAULTS("gameFaults", "faults"),
    GAME_GPU("gameGpu", "ms"),
    /** The game's video memory multiplied by the time that it was held, so that its rate is the size in MB. */
    GAME_VIDEO_MEMORY("gameVideoMemory", "MB s"),
    /** Writes to a driver's shader cache. */
    SHADER_WRITES("shaderWrites", "writes"),
    /** What the whole system read back from swap. */
    SWAP_IN("swapIn", "MB"),
    /** Another program's time on the processors. The recorder is one of them, by the name {@link #RECORDER}. */
    PROGRAM_RUNNING("programRunning", "ms"),
    /** What another program read from the disk and wrote to it. */
    PROGRAM_DISK("programDisk", "MB"),
    PROGRAM_GPU("programGpu", "ms"),
    /** A signal of a later release, which is passed over. */
    UNKNOWN("unknown", "");

    public static final String RECORDER = "frametail";

    private final String key;
    private final String unit;

    Signal(String key, String unit) {
        this.key = key;
        this.unit = unit;
    }

    @JsonCreator
    public static Signal withKey(String key) {
        return Arrays.stream(values())
                .filter(each -> each.key.equals(key))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Whether its name is that of another program, which is private. */
    public boolean isOfProgram() {
        return this == PROGRAM_RUNNING || this == PROGRAM_DISK || this == PROGRAM_GPU;
    }

    /** What a thread's signal is called if that thread presents the frames. */
    public Signal ofRenderThread() {
        return switch (this) {
            case THREAD_RUNNING -> RENDER_RUNNING;
            case THREAD_QUEUED -> RENDER_QUEUED;
            case THREAD_DISK_WAIT -> RENDER_DISK_WAIT;
            case THREAD_READ -> RENDER_READ;
            default -> this;
        };
    }

    public String unit() {
        return unit;
    }

    @JsonValue
    @Override
    public String toString() {
        return key;
    }
}
