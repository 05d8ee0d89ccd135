package dev.frametail.recording;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one run, whether it was read from a log or received as a stream. Analysis sees nothing else.
 *
 * @param name the file's name, and the place within it if it holds several runs
 * @param format for programs, such as {@code presentmon}
 * @param frames none in a monitoring log, which has only sensors
 * @param marks in the order of their rows
 * @param conditions what the log says of its circumstances, by the names of {@link Condition}
 * @param system what {@code record} saw the operating system do meanwhile
 */
public record Recording(
        String name,
        String format,
        Frames frames,
        List<Sensor> sensors,
        List<Mark> marks,
        Reading reading,
        Map<String, String> conditions,
        List<Warning> warnings,
        SystemEvidence system) {

    /** Of a log, which knows nothing of the system. */
    public Recording(
            String name,
            String format,
            Frames frames,
            List<Sensor> sensors,
            List<Mark> marks,
            Reading reading,
            Map<String, String> conditions,
            List<Warning> warnings) {
        this(name, format, frames, sensors, marks, reading, conditions, warnings, SystemEvidence.NONE);
    }

    /** How the frame times were got out of the file, in words for the user. */
    public record Reading(
            String column, String unit, @Nullable String stream, List<String> notes) {
        /** Begins the note that names the columns which were not read. */
        public static final String UNUSED = "Not used: ";
    }

    /** Every valid interval, in order: the stage {@code raw}. */
    public long[] samplesNanos() {
        return frames.samplesNanos();
    }

    public Recording with(Warning another) {
        List<Warning> all = Stream.concat(warnings.stream(), Stream.of(another)).toList();
        return new Recording(name, format, frames, sensors, marks, reading, conditions, all, system);
    }

    public Recording with(SystemEvidence evidence) {
        return new Recording(name, format, frames, sensors, marks, reading, conditions, warnings, evidence);
    }

    /** Adds a sentence on how it was read. */
    public Recording withNote(String note) {
        List<String> notes =
                Stream.concat(reading.notes().stream(), Stream.of(note)).toList();
        Reading noted = new Reading(reading.column(), reading.unit(), reading.stream(), notes);
        return new Recording(name, format, frames, sensors, marks, noted, conditions, warnings, system);
    }

    public Recording withConditions(Map<String, String> others) {
        return new Recording(name, format, frames, sensors, marks, reading, others, warnings, system);
    }

    public Recording named(String another) {
        return new Recording(another, format, frames, sensors, marks, reading, conditions, warnings, system);
    }

    /** What may leave the machine without the user's consent. It is this very recording if that names no program. */
    public Recording withoutProgramNames() {
        return system.namesPrograms() ? with(system.withoutProgramNames()) : this;
    }

    /** With the same value of a channel in every row. */
    public Recording with(Channel channel, float value) {
        float[] values = new float[frames.rows()];
        Arrays.fill(values, value);
        return new Recording(
                name, format, frames.with(channel, values), sensors, marks, reading, conditions, warnings, system);
    }

    /** The other ways to read its log that its warnings offer. */
    public List<Choice> choices() {
        return warnings.stream().flatMap(warning -> warning.choices().stream()).toList();
    }

    public Optional<Sensor> sensor(Channel channel) {
        return sensors.stream().filter(sensor -> sensor.channel() == channel).findFirst();
    }

    public boolean hasWarning(Warning.Code code) {
        return warnings.stream().anyMatch(warning -> warning.code() == code);
    }

    /** The view without rejected rows, in which row and sample are the same. */
    public Recording valid() {
        return frames.rejected() == 0 ? this : trimmed(0, frames.samplesNanos().length);
    }

    /** The view of a range of samples, with its share of the sensors and marks. Its time axis starts anew. */
    public Recording trimmed(int fromSample, int toSample) {
        long startNanos = frames.startNanos(fromSample);
        long endNanos = frames.startNanos(toSample);
        return new Recording(
                name,
                format,
                frames.trimmed(fromSample, toSample),
                sensors.stream()
                        .map(sensor -> sensor.between(startNanos, endNanos))
                        .toList(),
                marksBetween(fromSample, toSample),
                reading,
                conditions,
                warnings,
                system.between(startNanos, endNanos, row -> {
                    int sample = frames.samplesBefore(row);
                    return sample < toSample ? sample - fromSample : -1;
                }));
    }

    /** The section that is under way at the start begins anew. */
    private List<Mark> marksBetween(int fromSample, int toSample) {
        Stream<Mark> underWay = Section.allOf(this).stream()
                .filter(section -> section.fromSample() < fromSample && section.holds(fromSample))
                .map(section -> new Mark(0, section.name(), null));
        Stream<Mark> within = marks.stream()
                .map(mark -> new Mark(frames.samplesBefore(mark.row()) - fromSample, mark.text(), mark.longFrameMs()))
                .filter(mark -> mark.row() >= 0 && mark.row() <= toSample - fromSample);
        return Stream.concat(underWay, within).toList();
    }

    public long heapBytes() {
        return frames.heapBytes()
                + system.heapBytes()
                + sensors.stream().mapToLong(Sensor::heapBytes).sum();
    }
}
