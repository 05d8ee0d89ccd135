package dev.frametail.run;

import java.util.Locale;

public enum RunState {
    STREAMING,
    /** The client went away without finishing. It may still resume. */
    INTERRUPTED,
    FINISHED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
