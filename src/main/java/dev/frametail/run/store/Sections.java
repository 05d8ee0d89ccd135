package dev.frametail.run.store;

import dev.frametail.recording.Mark;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rejections;
import dev.frametail.stats.Rules;
import dev.frametail.stats.Stats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run cut at its marks, and its long frames placed in time. */
public record Sections(List<Section> sections, List<LongFrame> longFrames) {
    /** {@code name} is null for what precedes the first mark. */
    public record Section(@Nullable String name, long offset, double startSeconds, Stats stats) {}

    public record LongFrame(long offset, double seconds, double durationMs, String script) {}

    /** Takes a run's intervals in order, and holds one section's distribution at a time. */
    static final class Cutter {
        private final Rules rules;
        private final Deque<Mark> marks;
        private final List<Section> sections = new ArrayList<>();
        private final List<LongFrame> longFrames = new ArrayList<>();
        private Distribution frames = new Distribution();
        private Rejections rejected = new Rejections();
        private @Nullable String name;
        private long sectionOffset;
        private long offset;
        private long elapsedNanos;

        Cutter(Rules rules, List<Mark> marks) {
            this.rules = rules;
            this.marks = new ArrayDeque<>(marks);
        }

        void addAll(long[] intervalsNanos) {
            for (long nanos : intervalsNanos) {
                takeMarks();
                offset++;
                if (rules.keeps(nanos)) {
                    frames.add(nanos);
                    elapsedNanos += nanos;
                } else {
                    rejected.add(nanos);
                }
            }
        }

        long intervals() {
            return offset;
        }

        long heapBytes() {
            return frames.heapBytes();
        }

        Sections finish() {
            takeMarks();
            if (name != null) {
                endSection();
            }
            return new Sections(sections, longFrames);
        }

        private void takeMarks() {
            while (!marks.isEmpty() && marks.getFirst().row() <= offset) {
                Mark mark = marks.removeFirst();
                if (mark.beginsSection()) {
                    endSection();
                    name = mark.text();
                } else {
                    longFrames.add(new LongFrame(
                            offset, seconds(elapsedNanos), Objects.requireNonNull(mark.longFrameMs()), mark.text()));
                }
            }
        }

        private void endSection() {
            if (name != null || offset > sectionOffset) {
                sections.add(new Section(
                        name, sectionOffset, seconds(elapsedNanos - frames.sum()), Stats.of(frames, rejected)));
            }
            frames = new Distribution();
            rejected = new Rejections();
            sectionOffset = offset;
        }

        private static double seconds(long nanos) {
            return (double) nanos / Nanos.PER_SECOND;
        }
    }
}
