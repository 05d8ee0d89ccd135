package dev.frametail.diagnosis;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a spike's extra time went. */
public enum Cause {
    GPU("Graphics card", "from the graphics card"),
    /** Anything outside Present, which includes waits for the disk and for other threads. */
    CPU("Processor", "on the processor's side"),
    WAIT("Wait in Present", "from a wait inside Present"),
    /** This and those that follow are a page's or an app's {@link dev.frametail.recording.Activity} of the same name. */
    SCRIPT("Script", "from a script"),
    LAYOUT("Layout", "from layout"),
    PAINT("Paint", "from painting"),
    GC("Garbage collection", "from garbage collection"),
    PARSE("Parsing", "from parsing HTML or CSS"),
    OTHER("Other tasks", "from other tasks of the main thread"),
    DELAY("Other main-thread work", "from other work on the main thread"),
    INPUT("Input handling", "from input handling"),
    ANIMATION("Animation", "from animation callbacks"),
    DRAW("Drawing", "from drawing views"),
    SYNC("Sync and upload", "from the sync with the render thread"),
    COMMANDS("Draw commands", "from the render thread's draw commands"),
    UNKNOWN("Unknown", "unexplained");

    private final String label;
    private final String where;

    Cause(String label, String where) {
        this.label = label;
        this.where = where;
    }

    /** To follow a number of spikes. */
    public String where() {
        return where;
    }

    public String label() {
        return label;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
