package dev.frametail.report.chart;

import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A small plot of what the system did, on the frames' time axis. A value stands for the time since the one before it.
 *
 * @param top of the y axis, which starts at 0 and holds the whole run
 */
public record TrackPlot(String title, String unit, double top, List<Line> lines) {
    /** More lines than there are colours hide each other. Tracks come with the weightiest first. */
    private static final List<String> COLOURS = List.of("cpu", "tail", "mixed", "wait", "gpu", "steady", "muted");

    private static final double PERCENT_PER_MS_A_SECOND = 0.1;

    public record Line(String label, String colour, double[] seconds, List<Float> values) {}

    /** A track that never reaches {@code least} is left out. */
    private record Kind(String title, String unit, double factor, double least, double step, List<Signal> signals) {}

    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "Game's threads",
                    "% of a core",
                    PERCENT_PER_MS_A_SECOND,
                    5,
                    100,
                    List.of(Signal.RENDER_RUNNING, Signal.THREAD_RUNNING)),
            new Kind("Other programs", "% of a core", PERCENT_PER_MS_A_SECOND, 5, 100, List.of(Signal.PROGRAM_RUNNING)),
            new Kind("Disk", "MB/s", 1, 1, 10, List.of(Signal.GAME_READ, Signal.SWAP_IN, Signal.PROGRAM_DISK)),
            new Kind(
                    "Graphics card",
                    "% busy",
                    PERCENT_PER_MS_A_SECOND,
                    5,
                    100,
                    List.of(Signal.GAME_GPU, Signal.PROGRAM_GPU)));

    static List<TrackPlot> allOf(SystemEvidence system, Trace.Request request) {
        List<TrackPlot> plots = new ArrayList<>();
        for (Kind kind : KINDS) {
            List<Track> tracks = kind.signals().stream()
                    .flatMap(signal -> system.tracks().stream().filter(track -> track.signal() == signal))
                    .filter(track -> kind.factor() * track.quantile(1) >= kind.least())
                    .limit(COLOURS.size())
                    .toList();
            double most = kind.factor()
                    * tracks.stream()
                            .mapToDouble(track -> track.quantile(1))
                            .max()
                            .orElse(0);
            List<Line> lines = IntStream.range(0, tracks.size())
                    .mapToObj(i -> line(tracks.get(i), label(tracks, i), COLOURS.get(i), kind.factor(), request))
                    .toList();
            if (!lines.isEmpty()) {
                // A thread that is always busy measures a little over 100%, which must not double the axis.
                plots.add(new TrackPlot(
                        kind.title(),
                        kind.unit(),
                        kind.step() * Math.max(1, Math.ceil(most / kind.step() - 0.05)),
                        lines));
            }
        }
        return plots;
    }

    /** Threads may share a name, and programs may have lost theirs, so lines of one name are numbered. */
    private static String label(List<Track> tracks, int index) {
        boolean namesPrograms = new SystemEvidence(0, List.of(), tracks, List.of()).namesPrograms();
        List<String> names = tracks.stream()
                .map(track -> name(track, namesPrograms ? "All others" : "Program"))
                .toList();
        String name = names.get(index);
        return names.indexOf(name) == names.lastIndexOf(name)
                ? name
                : name + " "
                        + names.subList(0, index + 1).stream()
                                .filter(name::equals)
                                .count();
    }

    private static String name(Track track, String unnamedProgram) {
        boolean isNamed = !track.name().isEmpty();
        return switch (track.signal()) {
            case RENDER_RUNNING -> isNamed ? track.name() + " (renders)" : "Render thread";
            case THREAD_RUNNING -> isNamed ? track.name() : "Thread";
            case GAME_READ, GAME_GPU -> "The game";
            case SWAP_IN -> "Swap";
            default -> isNamed ? track.name() : unnamedProgram;
        };
    }

    /** The first step is given at its start too, so that it has a length. */
    private static Line line(Track track, String label, String colour, double factor, Trace.Request request) {
        float[] rates = track.perSecond();
        long[] at = LongStream.rangeClosed(0, rates.length)
                .map(step -> track.startNanos() + step * track.stepNanos())
                .toArray();
        float[] values = new float[at.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) (factor * rates[Math.max(0, i - 1)]);
        }
        int[] shown = Trace.readingsInView(at, values, request);
        return new Line(
                label,
                colour,
                Trace.seconds(shown, at),
                IntStream.of(shown).mapToObj(i -> values[i]).toList());
    }
}
