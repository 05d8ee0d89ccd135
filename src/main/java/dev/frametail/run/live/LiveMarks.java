package dev.frametail.run.live;

import dev.frametail.recording.Mark;
import dev.frametail.run.Refusal;
import java.util.ArrayList;
import java.util.List;

/** A live run's marks in order of arrival, of which the first {@code saved} are committed. */
public final class LiveMarks {
    private static final int BYTES_PER_NOTE = 100 + 2 * Mark.LONGEST_TEXT;

    private final List<Mark> all = new ArrayList<>();
    private int saved;

    /** Says whether the mark is new. */
    boolean add(Mark mark) {
        if (all.contains(mark)) {
            return false;
        }
        if (all.stream()
                        .filter(other -> other.beginsSection() == mark.beginsSection())
                        .count()
                >= Mark.MOST_OF_A_KIND) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    "A run has at most " + Mark.MOST_OF_A_KIND + (mark.beginsSection() ? " marks." : " long frames."));
        }
        return all.add(mark);
    }

    void restore(List<Mark> stored) {
        all.addAll(stored);
        saved = all.size();
    }

    List<Mark> unsaved() {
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
