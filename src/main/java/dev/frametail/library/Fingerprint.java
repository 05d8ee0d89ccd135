package dev.frametail.library;

import dev.frametail.recording.Condition;
import dev.frametail.recording.Recording;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/**
 * Tells a log's run by its frames, so that it is the same run after a copy, a new name or a new comment.
 *
 * @param start of the program's name and the first frames, which a log that is still being written keeps
 */
record Fingerprint(String start, int frames, String whole) {
    private static final int START_FRAMES = 16;

    /** Of the first so many frames. */
    static Fingerprint of(Recording run, int frames) {
        return new Fingerprint(digest(run, Math.min(START_FRAMES, frames)), frames, digest(run, frames));
    }

    static Fingerprint parse(String text) {
        String[] parts = text.split(":", 3);
        return new Fingerprint(parts[0], Integer.parseInt(parts[1]), parts[2]);
    }

    /** Whether this is of a run that the other one continues. */
    boolean isStartOf(Recording other) {
        return frames < other.samplesNanos().length && equals(of(other, frames));
    }

    @Override
    public String toString() {
        return start + ":" + frames + ":" + whole;
    }

    private static String digest(Recording run, int frames) {
        byte[] program =
                run.conditions().getOrDefault(Condition.APPLICATION.key(), "").getBytes(StandardCharsets.UTF_8);
        ByteBuffer bytes =
                ByteBuffer.allocate(program.length + Long.BYTES * frames).put(program);
        bytes.asLongBuffer().put(run.samplesNanos(), 0, frames);
        return UUID.nameUUIDFromBytes(bytes.array()).toString();
    }
}
