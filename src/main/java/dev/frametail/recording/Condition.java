package dev.frametail.recording;

import java.util.Locale;

/** What a reader of a result needs to know about how it was made. */
public enum Condition {
    APPLICATION("Application", false),
    SCENE("Scene", false),
    CPU("Processor", false),
    GPU("Graphics card", false),
    RAM("Memory", false),
    OS("Operating system", false),
    DRIVER("Driver", true),
    RESOLUTION("Resolution", true),
    PRESET("Preset", true),
    VSYNC("VSync", true),
    FULLSCREEN("Fullscreen", true),
    TOOL("Capture tool", true),
    TOOL_SETTINGS("Capture settings", false);

    private final String label;
    private final boolean mustMatch;

    Condition(String label, boolean mustMatch) {
        this.label = label;
        this.mustMatch = mustMatch;
    }

    /** Its name in maps and in JSON, such as {@code tool-settings}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
        return label;
    }

    /** Whether runs that differ in it should not be pooled. */
    public boolean mustMatch() {
        return mustMatch;
    }
}
