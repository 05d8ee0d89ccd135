package dev.frametail.diagnosis;

import dev.frametail.diagnosis.SyntheticGame.Frame;
import dev.frametail.logs.Logs;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rules;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Recordings for the tests: read from a synthetic game's log, or put together channel by channel. */
final class TestRuns {
    private TestRuns() {}

    /** PresentMon's generations, which differ in what a row's interval covers. */
    enum Layout {
        V1("MsBetweenPresents,MsInPresentAPI,MsUntilRenderComplete,msGPUActive"),
        V2("FrameTime,CPUBusy,CPUWait,GPULatency,GPUBusy,GPUWait"),
        WITHOUT_GPU_BUSY("MsBetweenPresents,MsInPresentAPI,MsUntilRenderComplete");

        private final String columns;

        Layout(String columns) {
            this.columns = columns;
        }

        String log(List<Frame> frames) {
            StringBuilder log = new StringBuilder("SwapChainAddress," + columns + "\n");
            double lastPresentMs = 0;
            for (Frame frame : frames) {
                log.append("0x1");
                for (double cell : cells(frame, frame.presentMs() - lastPresentMs)) {
                    log.append(',').append(BigDecimal.valueOf(Math.round(cell * 1000), 3));
                }
                log.append('\n');
                lastPresentMs = frame.presentMs();
            }
            return log.toString();
        }

        private double[] cells(Frame frame, double betweenMs) {
            double busyMs = frame.presentMs() - frame.startMs();
            double waitMs = frame.returnMs() - frame.presentMs();
            double doneMs = frame.gpuDoneMs() - frame.presentMs();
            double gpuMs = frame.gpuBusyMs();
            return switch (this) {
                case V1 -> new double[] {betweenMs, waitMs, doneMs, gpuMs};
                case V2 -> new double[] {busyMs + waitMs, busyMs, waitMs, busyMs + doneMs - gpuMs, gpuMs, 0};
                case WITHOUT_GPU_BUSY -> new double[] {betweenMs, waitMs, doneMs};
            };
        }
    }

    static Recording read(String log) {
        return read(log, ReadOptions.AUTOMATIC);
    }

    static Recording read(String log, ReadOptions options) {
        try {
            ByteArrayInputStream in = new ByteArrayInputStream(log.getBytes(StandardCharsets.UTF_8));
            return Logs.recordings("a.csv", in, options, Channel.ALL, 1 << 28, 1 << 22)
                    .get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Frames for so many seconds, whose length depends on the second in which they start. */
    static Frames bySecond(int seconds, IntToDoubleFunction msAtSecond, double noise) {
        Random random = new Random(1);
        List<Double> ms = new ArrayList<>();
        for (double atMs = 0; atMs < 1000 * seconds; atMs += ms.get(ms.size() - 1)) {
            ms.add(msAtSecond.applyAsDouble((int) (atMs / 1000)) * (1 + noise * random.nextGaussian()));
        }
        return frames(ms.size(), ms::get);
    }

    static List<String> codes(Diagnosis diagnosis) {
        return diagnosis.findings().stream().map(Finding::code).toList();
    }

    static String message(Diagnosis diagnosis, String code) {
        return diagnosis.findings().stream()
                .filter(finding -> finding.code().equals(code))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + code + " in " + diagnosis.findings()))
                .message();
    }

    static Frames frames(int count, IntToDoubleFunction ms) {
        return Frames.of(
                IntStream.range(0, count)
                        .mapToLong(i -> Nanos.fromMs(ms.applyAsDouble(i)))
                        .toArray(),
                Rules.CAPTURE);
    }

    /** About 10 ms, drifting too much to look capped. */
    static double drifting(int frame) {
        return 10 + Math.sin(frame / 200.0);
    }

    static float[] values(int count, IntToDoubleFunction value) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) value.applyAsDouble(i);
        }
        return values;
    }

    /** A reading each second for a minute. */
    static Sensor sensor(Channel channel, IntToDoubleFunction atSecond) {
        long[] atNanos =
                LongStream.rangeClosed(1, 62).map(s -> s * Nanos.PER_SECOND).toArray();
        return new Sensor(channel, channel.label(), atNanos, values(atNanos.length, atSecond));
    }

    static Recording of(String format, Frames frames, Sensor... sensors) {
        return of(format, frames, List.of(sensors), List.of());
    }

    static Recording of(String format, Frames frames, List<Sensor> sensors, List<Mark> marks) {
        Recording.Reading reading = new Recording.Reading("FrameTime", "ms", null, List.of());
        return new Recording("a", format, frames, sensors, marks, reading, Map.of(), List.of());
    }
}
