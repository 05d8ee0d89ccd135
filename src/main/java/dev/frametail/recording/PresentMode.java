package dev.frametail.recording;

import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/** How Windows took a frame to the screen. The codes are CapFrameX's numbers; they are stored, so they never change. */
public enum PresentMode {
    LEGACY_FLIP("Hardware: Legacy Flip"),
    LEGACY_COPY("Hardware: Legacy Copy to front buffer"),
    INDEPENDENT_FLIP("Hardware: Independent Flip"),
    COMPOSED_FLIP("Composed: Flip"),
    COMPOSED_GPU_COPY("Composed: Copy with GPU GDI"),
    COMPOSED_CPU_COPY("Composed: Copy with CPU GDI"),
    COMPOSED_ATLAS("Composed: Composition Atlas"),
    OVERLAY_FLIP("Hardware Composed: Independent Flip");

    private static final PresentMode[] ALL = values();

    private final String label;

    PresentMode(String label) {
        this.label = label;
    }

    /** The value of {@link Channel#PRESENT_MODE} for PresentMon's name. NaN for any other, such as "Unknown". */
    public static double codeOf(String name) {
        for (int i = 0; i < ALL.length; i++) {
            if (ALL[i].label.equalsIgnoreCase(name)) {
                return i + 1;
            }
        }
        return Double.NaN;
    }

    public static @Nullable PresentMode withCode(double code) {
        return code >= 1 && code <= ALL.length ? ALL[(int) code - 1] : null;
    }

    /** Whether the desktop copies each frame before it composes it. */
    public boolean isCopied() {
        return this == COMPOSED_GPU_COPY || this == COMPOSED_CPU_COPY;
    }

    /** As PresentMon writes it. */
    @JsonValue
    @Override
    public String toString() {
        return label;
    }
}
