package dev.frametail.recording;

import org.jspecify.annotations.Nullable;

/**
 * What a run's source says of one of its rows: that a section begins there, or what made that frame long.
 *
 * @param text the section's name, or the script behind the long frame
 * @param longFrameMs null for a section
 */
public record Mark(int row, String text, @Nullable Double longFrameMs) {
    /** How many sections, and how many long frames, a run keeps. */
    public static final int MOST_OF_A_KIND = 500;

    public static final int LONGEST_TEXT = 200;

    public boolean beginsSection() {
        return longFrameMs == null;
    }
}
