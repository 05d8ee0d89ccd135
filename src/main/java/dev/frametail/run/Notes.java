package dev.frametail.run;

import java.util.ArrayList;
import java.util.List;

/** A live run's notes, of which the first few are committed. Most runs have none, and then this costs nothing. */
final class Notes {
    private static final int BYTES_PER_NOTE = 100 + 2 * Note.MAX_CHARS;

    private final List<Note> all = new ArrayList<>();
    private int saved;

    /** Says whether the note is new. */
    boolean add(Note note) {
        if (all.contains(note)) {
            return false;
        }
        if (all.stream().filter(other -> other.isMark() == note.isMark()).count() >= Note.MOST_OF_A_KIND) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    "A run has at most " + Note.MOST_OF_A_KIND + (note.isMark() ? " marks." : " long frames."));
        }
        return all.add(note);
    }

    void restore(List<Note> stored) {
        all.addAll(stored);
        saved = all.size();
    }

    List<Note> unsaved() {
        return List.copyOf(all.subList(saved, all.size()));
    }

    /** Says whether all are now saved. */
    boolean markSaved(int count) {
        saved += count;
        return saved == all.size();
    }

    long heapBytes() {
        return (long) BYTES_PER_NOTE * all.size();
    }
}
