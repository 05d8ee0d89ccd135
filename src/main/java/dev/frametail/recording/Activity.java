package dev.frametail.recording;

import java.util.Arrays;
import java.util.Optional;

/** What a page or an app spends a frame's time on. {@link Channel#ACTIVITY} stores the codes, so they never change. */
public enum Activity {
    SCRIPT(1),
    LAYOUT(2),
    PAINT(3),
    GC(4),
    PARSE(5),
    /** A task of a page's main thread that is none of the above. */
    OTHER(6),
    /** An app's UI thread was busy with something else when the frame was due. */
    DELAY(7),
    INPUT(8),
    ANIMATION(9),
    DRAW(10),
    SYNC(11),
    COMMANDS(12),
    GPU(13);

    private final int code;

    Activity(int code) {
        this.code = code;
    }

    public static Optional<Activity> withCode(double code) {
        return Arrays.stream(values()).filter(each -> each.code == code).findFirst();
    }

    public int code() {
        return code;
    }
}
