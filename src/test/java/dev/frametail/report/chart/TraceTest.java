package dev.frametail.report.chart;

import static dev.frametail.report.SyntheticStudy.frames;
import static dev.frametail.report.SyntheticStudy.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.Trim;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Rules;
import dev.frametail.testing.Recordings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TraceTest {
    private static final long MS = 1_000_000;

    @Test
    void oneSpikeAndOneDipSurviveTheThinningOfAMillionFrames() {
        long[] nanos = steady(1_000_000);
        nanos[654_321] = 25 * MS;
        nanos[123_456] = MS;

        Trace trace = trace(run("long", nanos), 0, Double.POSITIVE_INFINITY, 500);

        assertThat(trace.ms()).hasSizeLessThanOrEqualTo(500).contains(25, 1);
        assertThat(trace.seconds()).isSorted().hasSameSizeAs(trace.ms());
    }

    @Test
    void aShortStretchHasEveryFrameAndStillTellsOfTheWholeRun() {
        Study.Run run = new Study.Run(run("a", steady(1000)).recording(), new Scene(1, 8.0), false, Map.of());

        Trace trace = trace(run, 5, 5.03, 100);

        assertThat(trace.seconds()).containsExactly(5, 5.01, 5.02, 5.03);
        assertThat(List.of(trace.trimmedFromSeconds(), trace.trimmedToSeconds(), trace.durationSeconds()))
                .containsExactly(3.0, 8.0, 10.0);
        assertThat(trace(run, 20, 30, 100).ms()).isEmpty();
    }

    @Test
    void aFrameThatCrossesAnEdgeOfTheStretchIsInIt() {
        long[] nanos = steady(200);
        nanos[100] = 2000 * MS;

        assertThat(trace(run("a", nanos), 0.985, 1.5, 100).ms()).containsExactly(10, 10, 2000);
        assertThat(trace(run("a", nanos), 1.5, 2, 100).ms()).containsExactly(2000);
    }

    @Test
    void onlyTheWorstOutliersAreMarkedAndNoneInTheWarmUp() {
        long[] nanos = steady(10_000);
        nanos[0] = 900 * MS;
        for (int i = 0; i < 400; i++) {
            nanos[1000 + 20 * i] = (100 + i) * MS;
        }

        double[] marked = trace(run("a", nanos), 0, 1e9, 100).outliers().ms();

        assertThat(marked).hasSize(Trace.MOST_OUTLIERS).startsWith(200).endsWith(499);
    }

    @Test
    void aSampledLogIsDrawnOnItsOwnClock() {
        long[] clock = {1000 * MS, 2000 * MS, 3000 * MS};
        Recording.Reading reading = new Recording.Reading("frametime", "ms", null, List.of());
        Recording sampled = Recordings.of("a", "mangohud", steady(3), 0, clock, reading, Map.of(), List.of());

        Trace trace = trace(new Study.Run(sampled, Scene.WHOLE, false, Map.of()), 0, 10, 100);

        assertThat(trace.seconds()).containsExactly(1, 2, 3);
    }

    @Test
    void aChannelsSpikeSurvivesThinningAtItsOwnFramePastARejectedRow() {
        long[] nanos = steady(100_000);
        nanos[5] = 0;
        float[] gpuMs = new float[nanos.length];
        Arrays.fill(gpuMs, 4);
        gpuMs[0] = Float.NaN;
        gpuMs[54_321] = 33;
        Frames frames = Frames.of(nanos, Rules.CAPTURE).with(Channel.GPU_BUSY, gpuMs);

        Trace trace = Trace.of(recording(frames), new Trace.Request(0, 1e9, 90, Channel.ALL));

        assertThat(trace.channels()).extracting(Trace.ChannelLine::key).containsExactly("gpuBusyMs");
        List<Float> values = trace.channels().get(0).values();
        assertThat(values).hasSizeLessThanOrEqualTo(90).hasSameSizeAs(trace.ms());
        assertThat(values.get(0)).isNull();
        assertThat(trace.seconds()[values.indexOf(33f)]).isEqualTo(543.21);
    }

    @Test
    void aSensorReachesPastBothEdgesAndAloneGivesTheRunItsLength() {
        long[] clock = LongStream.rangeClosed(1, 6).map(i -> i * 1000 * MS).toArray();
        Sensor load = new Sensor(Channel.GPU_LOAD, "load", clock, new float[] {10, 20, 30, 40, 50, 60});

        Trace trace = Trace.of(recording(Frames.NONE, load), new Trace.Request(3.2, 3.4, 100, Channel.ALL));

        assertThat(trace.sensors().get(0).values()).containsExactly(30f, 40f);
        assertThat(trace.durationSeconds()).isEqualTo(6);
    }

    private static Recording recording(Frames frames, Sensor... sensors) {
        Recording.Reading reading = new Recording.Reading("frametime", "ms", null, List.of());
        return new Recording("a", "plain", frames, List.of(sensors), List.of(), reading, Map.of(), List.of());
    }

    private static long[] steady(int frames) {
        return LongStream.generate(() -> 10 * MS).limit(frames).toArray();
    }

    private static Trace trace(Study.Run run, double fromSeconds, double toSeconds, int maxPoints) {
        Trim trim = Trim.of(run.recording(), run.scene(), Method.DEFAULT);
        return Trace.of(run.recording(), trim, new Trace.Request(fromSeconds, toSeconds, maxPoints, Set.of()));
    }
}
