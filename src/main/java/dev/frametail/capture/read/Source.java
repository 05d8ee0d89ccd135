package dev.frametail.capture.read;

import dev.frametail.capture.CaptureException;
import dev.frametail.capture.ReadOptions;

/** The file being read and the terms on which it is read. Every refusal starts with its name. */
record Source(String name, ReadOptions options, long mostFrames) {
    boolean wantsDisplayed() {
        return "displayed".equals(options.timing());
    }

    void requireRoomFor(long frames) {
        if (frames > mostFrames) {
            throw tooLarge("has more than " + mostFrames + " frames, the most that one log may have");
        }
    }

    CaptureException invalid(String cause) {
        return refusal(CaptureException.Kind.INVALID, cause);
    }

    CaptureException noFrames(String cause) {
        return refusal(CaptureException.Kind.NO_FRAMES, cause);
    }

    CaptureException tooLarge(String cause) {
        return refusal(CaptureException.Kind.TOO_LARGE, cause);
    }

    private CaptureException refusal(CaptureException.Kind kind, String cause) {
        return new CaptureException(kind, Words.oneLine(name + ": " + cause));
    }
}
