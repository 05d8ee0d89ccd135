package dev.frametail.recording;

import java.util.Locale;

/** What a reader of a result needs to know about how it was made. */
public enum Condition {
    APPLICATION("Application"),
    SCENE("Scene"),
    CPU("Processor"),
    GPU("Graphics card"),
    RAM("Memory"),
    OS("Operating system"),
    DRIVER("Driver"),
    RESOLUTION("Resolution"),
    PRESET("Preset"),
    VSYNC("VSync"),
    FULLSCREEN("Fullscreen"),
    TOOL("Capture tool"),
    TOOL_SETTINGS("Capture settings");

    /** Keys for what a log says of one run alone. Runs that differ in these are still alike. */
    public static final String COMMENT = "comment";

    public static final String CAPTURED = "captured";

    private final String label;

    Condition(String label) {
        this.label = label;
    }

    /** Its name in maps and in JSON, such as {@code tool-settings}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
        return label;
    }
}
