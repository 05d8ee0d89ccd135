package dev.frametail.run;

import org.jspecify.annotations.Nullable;

/**
 * What a client says of one moment of its run.
 *
 * @param text a mark's name, or the script behind a long frame
 * @param durationMs of a long frame; null for a mark
 */
public record Note(long offset, String text, @Nullable Double durationMs) {
    public static final int MAX_CHARS = 200;
    static final int MOST_OF_A_KIND = 500;

    boolean isMark() {
        return durationMs == null;
    }
}
