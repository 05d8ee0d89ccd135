package dev.frametail.diagnosis;

import dev.frametail.recording.PresentMode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * A made-up game whose stalls have known causes, for examples and tests. The CPU prepares each frame and presents it,
 * the GPU renders frames in order, and the game is held back while too many are unfinished.
 *
 * @param queueDepth the frames that may wait behind the one just presented
 * @param waitsInPresent whether the game is held back inside Present, or else before it starts a frame
 * @param capMs the shortest time between two presents that its limiter allows, else 0
 * @param stalls by the number of the frame that they strike
 */
public record SyntheticGame(
        double cpuMs,
        double gpuMs,
        int queueDepth,
        boolean waitsInPresent,
        double capMs,
        SyntheticDisplay display,
        Map<Integer, Stall> stalls) {

    private static final double PRESENT_CALL_MS = 0.12;
    private static final String HEADER = "Application,ProcessID,SwapChainAddress,SyncInterval,PresentMode,TimeInMs,"
            + "MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,MsRenderPresentLatency,MsUntilDisplayed,"
            + "MsCPUBusy,MsCPUWait,MsGPUBusy,GPUUtilization,GPUTemperature,GPUFrequency,GPUPower\n";

    /** Extra time in one frame, whose cause is {@code CPU}, {@code GPU}, {@code WAIT} or {@code DISPLAY}. The last switches the present mode. */
    public record Stall(Cause cause, double ms) {}

    /** Moments count from the start of the run. {@code shownMs} is NaN for a frame that was dropped. */
    public record Frame(
            double startMs,
            double presentMs,
            double returnMs,
            double gpuBusyMs,
            double gpuDoneMs,
            double shownMs,
            PresentMode mode) {
        private Frame dropped() {
            return new Frame(startMs, presentMs, returnMs, gpuBusyMs, gpuDoneMs, Double.NaN, mode);
        }
    }

    /** Without a cap. {@code vsyncMs} is the display's period with VSync, else 0. */
    public SyntheticGame(
            double cpuMs,
            double gpuMs,
            int queueDepth,
            boolean waitsInPresent,
            double vsyncMs,
            Map<Integer, Stall> stalls) {
        this(
                cpuMs,
                gpuMs,
                queueDepth,
                waitsInPresent,
                0,
                vsyncMs == 0
                        ? SyntheticDisplay.TEARING
                        : new SyntheticDisplay(SyntheticDisplay.Kind.VSYNC, vsyncMs, Map.of()),
                stalls);
    }

    /** Stalls of 35 to 90 ms and of each cause in turn, at uneven distances of 60 to 460 frames. */
    public static Map<Integer, Stall> scatteredStalls(long seed, int frames) {
        Random random = new Random(seed);
        List<Cause> causes = List.of(Cause.CPU, Cause.GPU, Cause.WAIT);
        Map<Integer, Stall> stalls = new TreeMap<>();
        for (int frame = 90; frame < frames - 30; frame += 60 + random.nextInt(400)) {
            stalls.put(frame, new Stall(causes.get(stalls.size() % causes.size()), random.nextDouble(35, 90)));
        }
        return stalls;
    }

    public List<Frame> play(long seed, int count) {
        Random random = new Random(seed);
        List<Frame> frames = new ArrayList<>(count);
        PresentMode usualMode = isComposed() ? PresentMode.COMPOSED_FLIP : PresentMode.INDEPENDENT_FLIP;
        PresentMode otherMode = isComposed() ? PresentMode.INDEPENDENT_FLIP : PresentMode.COMPOSED_FLIP;
        Frame previous = new Frame(0, 0, 0, 0, 0, 0, usualMode);
        for (int i = 0; i < count; i++) {
            // Scenes grow heavier and lighter, so that an uncapped run has no plateau.
            double weight = 1 + 0.1 * Math.sin(i / 170.0) + 0.06 * Math.sin(i / 610.0);
            double fenceMs = waitsInPresent ? 0 : releasedMs(frames, i - queueDepth - 1);
            double presentMs = Math.max(previous.returnMs(), fenceMs)
                    + weight * cpuMs * random.nextDouble(0.88, 1.12)
                    + stallMs(i, Cause.CPU);
            presentMs = Math.max(presentMs, previous.presentMs() + capMs);
            double busyMs = weight * gpuMs * random.nextDouble(0.93, 1.07) + stallMs(i, Cause.GPU);
            double switchMs = stallMs(i, Cause.DISPLAY);
            double doneMs = Math.max(presentMs, previous.gpuDoneMs()) + busyMs + switchMs;
            double shownMs = display.turnMs(i, doneMs, previous.shownMs());
            if (i > 0 && shownMs == previous.shownMs()) {
                frames.set(i - 1, previous.dropped());
            }
            PresentMode mode = switchMs == 0 ? previous.mode() : previous.mode() == usualMode ? otherMode : usualMode;
            double returnMs = Math.max(
                    presentMs + PRESENT_CALL_MS + stallMs(i, Cause.WAIT),
                    waitsInPresent ? releasedMs(frames, i - queueDepth) : 0);
            previous = new Frame(previous.returnMs(), presentMs, returnMs, busyMs, doneMs, shownMs, mode);
            frames.add(previous);
        }
        return frames;
    }

    /** The game as PresentMon's capture app would log it, with sensors that follow the GPU's work. */
    public String presentMonLog(long seed, int count) {
        StringBuilder log = new StringBuilder(HEADER);
        double lastPresentMs = 0;
        double pollMs = 0;
        double busySincePollMs = 0;
        double lastShownMs = 0;
        boolean hasVsync = display.kind() == SyntheticDisplay.Kind.VSYNC;
        double load = Math.min(1, gpuMs / Math.max(Math.max(cpuMs, capMs), isComposed() ? 0 : display.refreshMs()));
        for (Frame frame : play(seed, count)) {
            busySincePollMs += frame.gpuBusyMs();
            if (frame.presentMs() - pollMs >= 500) {
                load = Math.min(0.99, busySincePollMs / (frame.presentMs() - pollMs));
                pollMs = frame.presentMs();
                busySincePollMs = 0;
            }
            log.append("Synthetic.exe,1,0x1,")
                    .append(hasVsync ? 1 : 0)
                    .append(',')
                    .append(frame.mode());
            double waitMs = frame.returnMs() - frame.presentMs();
            double[] cells = {
                frame.presentMs(),
                frame.presentMs() - lastPresentMs,
                frame.shownMs() - lastShownMs,
                waitMs,
                frame.gpuDoneMs() - frame.presentMs(),
                frame.shownMs() - frame.presentMs(),
                frame.presentMs() - frame.startMs(),
                waitMs,
                frame.gpuBusyMs(),
                (double) Math.round(100 * load),
                (double) Math.round(68 - 14 * Math.exp(-pollMs / 30_000)),
                1900 + 15 * (double) Math.round(2 * Math.sin(pollMs / 4000)),
                (double) Math.round(40 + 170 * load)
            };
            for (double cell : cells) {
                log.append(',').append(Double.isNaN(cell) ? "NA" : BigDecimal.valueOf(Math.round(cell * 1000), 3));
            }
            log.append('\n');
            lastPresentMs = frame.presentMs();
            lastShownMs = Double.isNaN(frame.shownMs()) ? lastShownMs : frame.shownMs();
        }
        return log.toString();
    }

    private double stallMs(int frame, Cause cause) {
        Stall stall = stalls.get(frame);
        return stall != null && stall.cause() == cause ? stall.ms() : 0;
    }

    private boolean isComposed() {
        return display.kind() == SyntheticDisplay.Kind.COMPOSED;
    }

    /** When a frame left the queue. */
    private double releasedMs(List<Frame> frames, int index) {
        if (index < 0) {
            return 0;
        }
        return isComposed() ? frames.get(index).gpuDoneMs() : frames.get(index).shownMs();
    }
}
