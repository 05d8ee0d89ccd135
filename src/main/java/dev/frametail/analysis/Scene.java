package dev.frametail.analysis;

import dev.frametail.recording.BadInputException;
import org.jspecify.annotations.Nullable;

/** The part of a log that shows the scene, in seconds from its first frame. With no end, it lasts as long as the log. */
public record Scene(double startSeconds, @Nullable Double endSeconds) {
    public static final Scene WHOLE = new Scene(0, null);

    public Scene {
        Method.requireAtLeast("scene-start", startSeconds, 0);
        if (endSeconds != null && !(endSeconds > startSeconds && Double.isFinite(endSeconds))) {
            throw BadInputException.invalid(
                    "scene-end (" + endSeconds + ") must be after scene-start (" + startSeconds + ")");
        }
    }
}
