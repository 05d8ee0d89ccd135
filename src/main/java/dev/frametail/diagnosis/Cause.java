package dev.frametail.diagnosis;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * Where a spike's extra time went, with the name, colour and shape that it has in every output. Causes that can meet in
 * one log differ in shape or colour; an app's may use a page's again.
 */
public enum Cause {
    GPU("Graphics card", "from the graphics card", "gpu", "▲", "△"),
    /** Anything outside Present, which includes waits for the disk and for other threads. */
    CPU("Processor", "on the processor's side", "cpu", "●", "○"),
    WAIT("Wait in Present", "from a wait inside Present", "wait", "■", "□"),
    /** Something came over the game or took its focus, so that its frames changed their way to the screen. */
    DISPLAY("Mode switch", "from a switch of the present mode", "steady", "▼", "▽"),
    /** This and the next four take the system's evidence. */
    PROGRAM("Another program", "from other programs", "tail", "★", "☆"),
    SHADER("Shader compilation", "from compiling shaders", "mixed", "◆", "◇"),
    DISK("Disk", "from the disk", "steady", "⬟", "⬠"),
    MEMORY("Swapping", "from swapping", "gpu", "✚", "+"),
    /** The game slept: it waited for the GPU, the display or a lock. */
    BLOCKED("Blocked", "from waits for the graphics card, the display or a lock", "muted", "■", "□"),
    /** This and those that follow are a page's or an app's {@link dev.frametail.recording.Activity} of the same name. */
    SCRIPT("Script", "from a script", "cpu", "◆", "◇"),
    LAYOUT("Layout", "from layout", "mixed", "■", "□"),
    PAINT("Paint", "from painting", "steady", "▲", "△"),
    GC("Garbage collection", "from garbage collection", "wait", "▼", "▽"),
    PARSE("Parsing", "from parsing HTML or CSS", "gpu", "★", "☆"),
    OTHER("Other tasks", "from other tasks of the main thread", "muted", "●", "○"),
    DELAY("Other main-thread work", "from other work on the main thread", "muted", "●", "○"),
    INPUT("Input handling", "from input handling", "cpu", "✚", "+"),
    ANIMATION("Animation", "from animation callbacks", "cpu", "◆", "◇"),
    DRAW("Drawing", "from drawing views", "steady", "★", "☆"),
    SYNC("Sync and upload", "from the sync with the render thread", "wait", "▼", "▽"),
    COMMANDS("Draw commands", "from the render thread's draw commands", "gpu", "⬟", "⬠"),
    UNKNOWN("Unknown", "unexplained", "tail", "×", "×");

    private final String label;
    private final String where;
    private final String colour;
    private final String symbol;
    private final String hollowSymbol;

    Cause(String label, String where, String colour, String symbol, String hollowSymbol) {
        this.label = label;
        this.where = where;
        this.colour = colour;
        this.symbol = symbol;
        this.hollowSymbol = hollowSymbol;
    }

    /** A cause that is only probable says so, and has a hollow shape. */
    public Key key(boolean isCertain) {
        if (this == UNKNOWN) {
            return new Key("Cause unknown", colour, symbol);
        }
        return isCertain ? new Key(label, colour, symbol) : new Key(label + ", probably", colour, hollowSymbol);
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
