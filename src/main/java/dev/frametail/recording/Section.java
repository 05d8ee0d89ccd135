package dev.frametail.recording;

import java.util.List;
import java.util.stream.IntStream;

/** The samples from a {@link Mark} to the next. */
public record Section(String name, int fromSample, int toSample) {
    /** In order, and only those that have frames. */
    public static List<Section> allOf(Recording run) {
        Frames frames = run.frames();
        List<Mark> marks = run.marks().stream().filter(Mark::beginsSection).toList();
        return IntStream.range(0, marks.size())
                .mapToObj(i -> new Section(
                        marks.get(i).text(),
                        frames.samplesBefore(marks.get(i).row()),
                        frames.samplesBefore(
                                i + 1 < marks.size() ? marks.get(i + 1).row() : frames.rows())))
                .filter(section -> section.fromSample() < section.toSample())
                .toList();
    }

    public boolean holds(int sample) {
        return sample >= fromSample && sample < toSample;
    }
}
