package dev.frametail.diagnosis.system;

import dev.frametail.diagnosis.Attribution;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.words.StallWords;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.SystemEvidence.Usage;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names one spike's cause from the system's counters. The render thread spent the extra time in one of four ways:
 * waiting for the disk, running, waiting for a processor, or asleep. Only if it slept do the other threads say what for.
 * Everything else is judged against its usual level, and a culprit is named only if it has no close rival.
 */
public final class StallRule {
    private static final double HALF = 0.5;
    private static final double QUARTER = 0.25;
    private static final double MOST = 0.7;

    /** Another program's time is counted in steps of 10 ms, so one step is noise. */
    private static final double LEAST_PROGRAM_MS = 12;

    /** A game's threads often wake for a few milliseconds, and an idle one is read too seldom to say in which frame. */
    private static final double LEAST_WORKER_MS = 12;

    /** A culprit has at least this many times the excess of the next. */
    private static final double LEAD = 2;

    /** Reading at this rate keeps a thread busy even if it is never seen to wait. */
    private static final double BUSY_READ_MB_PER_MS = 0.2;

    /** Even a fast disk takes a tenth of a millisecond over a page fault, which is too short to be seen in a sample. */
    private static final double BUSY_FAULTS_PER_MS = 2;

    private static final double LEAST_READ_MB = 0.1;
    private static final double LEAST_OTHERS_DISK_MB = 5;

    /** DXVK's, vkd3d-proton's, Mesa's (as in {@code game:sh0}) and engines' own compilers. */
    private static final String COMPILER_THREADS = ".*(shader|pso[ _-]|pipeline.?comp|:sh(lo)?\\d).*";

    private final SystemEvidence system;
    private final StallUsages stall;
    private final double ms;
    private final double extraMs;
    private final boolean knowsRenderThread;
    private final boolean countsQueue;
    private final double runMs;
    private final double queueMs;

    private StallRule(SystemEvidence system, StallUsages stall, double ms, double extraMs) {
        this.system = system;
        this.stall = stall;
        this.ms = ms;
        this.extraMs = extraMs;
        knowsRenderThread = system.signals().contains(Signal.RENDER_RUNNING);
        countsQueue = system.signals().contains(Signal.THREAD_QUEUED);
        runMs = beyondOneFrame(stall.top(Signal.RENDER_RUNNING));
        queueMs = beyondOneFrame(stall.top(Signal.RENDER_QUEUED));
    }

    /** Null if the counters do not account for the spike. */
    public static @Nullable Attribution judge(SystemEvidence system, StallUsages stall, double ms, double extraMs) {
        StallRule rule = new StallRule(system, stall, ms, extraMs);
        return Stream.<Supplier<@Nullable Attribution>>of(
                        rule::disk, rule::ownWork, rule::crowdedOut, rule::worker, rule::gpu, rule::blocked)
                .flatMap(each -> Stream.ofNullable(each.get()))
                .findFirst()
                .orElse(null);
    }

    /** What a usual frame takes of the render thread is no part of the spike. */
    private double beyondOneFrame(Usage usage) {
        return Math.max(0, usage.amount() - usage.usual() * (ms - extraMs) / ms);
    }

    /** A thread also waits in state D for a driver or a lock of the kernel, so something must have used the disk. */
    private @Nullable Attribution disk() {
        double readMb = stall.excess(Signal.GAME_READ);
        double faults = stall.excess(Signal.GAME_FAULTS);
        double ownMb = stall.excess(Signal.RENDER_READ);
        double waitMs = beyondOneFrame(stall.top(Signal.RENDER_DISK_WAIT));
        double asleepMs = extraMs - runMs - queueMs;
        boolean isOwn = waitMs >= HALF * Math.max(asleepMs, HALF * extraMs)
                || ownMb >= BUSY_READ_MB_PER_MS * Math.max(0, extraMs - queueMs) + 1
                || (ownMb >= 1 && asleepMs >= HALF * extraMs)
                || (ownMb > 0 && faults >= BUSY_FAULTS_PER_MS * extraMs);
        boolean isAnothers = asleepMs >= HALF * extraMs
                && (stall.top(Signal.THREAD_DISK_WAIT).excess() >= QUARTER * extraMs
                        || (readMb >= BUSY_READ_MB_PER_MS * extraMs
                                && readMb > stall.top(Signal.GAME_READ).usual()));
        if (!isOwn && !isAnothers) {
            return null;
        }
        double swapMb = stall.excess(Signal.SWAP_IN);
        if (faults > 0 && swapMb > 0 && swapMb >= HALF * readMb) {
            return found(Cause.MEMORY, isOwn, "", () -> StallWords.swapped(swapMb, faults));
        }
        Usage other = stall.top(Signal.PROGRAM_DISK);
        if (waitMs >= QUARTER * extraMs && other.amount() >= Math.max(LEAST_OTHERS_DISK_MB, 5 * readMb)) {
            String name = leads(stall.of(Signal.PROGRAM_DISK)) ? other.name() : "";
            return found(Cause.DISK, false, name, () -> StallWords.sharedDisk(waitMs, other));
        }
        return readMb >= LEAST_READ_MB || faults > 0
                ? found(Cause.DISK, isOwn, "", () -> StallWords.read(readMb, faults, isOwn))
                : null;
    }

    private @Nullable Attribution ownWork() {
        if (!isFromWork(runMs, queueMs)) {
            return null;
        }
        Usage render = stall.top(Signal.RENDER_RUNNING);
        Usage worker = stall.top(Signal.THREAD_RUNNING);
        // It may only have spun while it waited for that worker.
        boolean hasRival = worker.excess() >= MOST * runMs;
        return work(
                hasRival && isCompiler(worker) ? worker : render, !wasCrowdedOut(runMs, queueMs), hasRival, queueMs);
    }

    /** On a busy machine a thread that works also waits its turn, and the work is still the cause. */
    private boolean isFromWork(double workMs, double waitedMs) {
        boolean wouldSpikeAlone = workMs >= Math.max(ms - extraMs, LEAST_PROGRAM_MS);
        boolean hasWorked = wouldSpikeAlone || (workMs >= QUARTER * extraMs && !wasCrowdedOut(workMs, waitedMs));
        return workMs >= HALF * extraMs || (hasWorked && workMs + waitedMs >= MOST * extraMs);
    }

    private boolean wasCrowdedOut(double workMs, double waitedMs) {
        return waitedMs > workMs && stall.top(Signal.PROGRAM_RUNNING).excess() >= waitedMs;
    }

    private @Nullable Attribution worker() {
        Usage worker = stall.top(Signal.THREAD_RUNNING);
        double waitedMs = stall.of(Signal.THREAD_QUEUED).stream()
                .filter(usage -> usage.name().equals(worker.name()))
                .mapToDouble(Usage::excess)
                .findFirst()
                .orElse(0);
        if (worker.excess() >= LEAST_WORKER_MS && isFromWork(worker.excess(), waitedMs)) {
            List<Usage> threads = stall.of(Signal.THREAD_RUNNING);
            boolean hasRival = !leads(threads) && !isOfOnePool(threads.get(0), threads.get(1));
            return work(worker, knowsRenderThread, hasRival, waitedMs);
        }
        // The busiest thread of a game that one core limits runs through a spike as through any frame.
        Usage busiest = stall.of(Signal.THREAD_RUNNING).stream()
                .max(Comparator.comparingDouble(Usage::amount))
                .orElse(worker);
        return !knowsRenderThread && busiest.amount() >= 0.85 * ms ? work(busiest, false, true, 0) : crowdedOthers();
    }

    private Attribution work(Usage thread, boolean isCertain, boolean hasRival, double waitedMs) {
        Usage writes = stall.top(Signal.SHADER_WRITES);
        if (writes.excess() >= HALF) {
            return found(Cause.SHADER, isCertain && writes.usual() < HALF, "", () -> StallWords.shaderWritten(thread));
        }
        if (isCompiler(thread)) {
            return found(Cause.SHADER, false, "", () -> StallWords.shaderThread(thread));
        }
        return found(
                Cause.CPU,
                isCertain,
                hasRival ? "" : thread.name(),
                () -> StallWords.ran(thread, ms, waitedMs, hasRival));
    }

    private @Nullable Attribution crowdedOut() {
        if (queueMs < HALF * extraMs) {
            return null;
        }
        // The game's own threads can take all the processors too.
        boolean areOwn =
                stall.excess(Signal.THREAD_RUNNING) > Math.max(QUARTER * extraMs, stall.excess(Signal.PROGRAM_RUNNING));
        if (areOwn) {
            return worker();
        }
        return program(queueMs, true);
    }

    /** The render thread slept, or is not known, while another of the game's threads could not run. */
    private @Nullable Attribution crowdedOthers() {
        double programsMs = stall.excess(Signal.PROGRAM_RUNNING);
        if (countsQueue) {
            double waitedMs = allWaitsMs();
            // The frame may not have needed those threads, so a tick or two of other programs is too little.
            boolean isClear = stall.top(Signal.PROGRAM_RUNNING).excess() >= LEAD * LEAST_PROGRAM_MS;
            return isClear && waitedMs >= HALF * extraMs && programsMs >= HALF * extraMs
                    ? program(Math.min(waitedMs, ms), false)
                    : null;
        }
        double busyMs = stall.amount(Signal.PROGRAM_RUNNING) + stall.amount(Signal.THREAD_RUNNING) + runMs;
        return programsMs >= HALF * extraMs && busyMs >= HALF * system.cores() * ms ? program(Double.NaN, false) : null;
    }

    /** A frame passes through several threads, as from the game's to the driver's, and each may wait in its turn. */
    private double allWaitsMs() {
        return queueMs + stall.excess(Signal.THREAD_QUEUED);
    }

    /** A program that is busy all through the run did not cause one spike, but one that is busy for a while did. */
    private Attribution program(double waitedMs, boolean isCertain) {
        double leastMs = Math.max(LEAST_PROGRAM_MS, 0.4 * (Double.isNaN(waitedMs) ? extraMs : waitedMs));
        List<Usage> sudden = stall.of(Signal.PROGRAM_RUNNING);
        boolean isSudden = stall.top(Signal.PROGRAM_RUNNING).excess() >= leastMs;
        // A program that was idle until this frame may have done more than was seen of it before it ended.
        boolean hasNewcomer = sudden.stream().anyMatch(usage -> usage.usual() == 0 && usage.amount() >= leastMs / 4);
        List<Usage> programs = isSudden || hasNewcomer
                ? sudden
                : new StallUsages(sudden.stream().map(this::againstWholeRun).toList()).of(Signal.PROGRAM_RUNNING);
        List<Usage> busy = programs.stream()
                .filter(usage -> usage.excess() >= leastMs && usage.amount() >= LEAD * usage.usual())
                .toList();
        boolean isNamed = !busy.isEmpty() && leads(programs) && busy.get(0).equals(programs.get(0));
        List<Usage> busiest = sudden.stream()
                .sorted(Comparator.comparingDouble(Usage::amount).reversed())
                .limit(3)
                .toList();
        return found(
                Cause.PROGRAM,
                isCertain && isSudden && !busy.isEmpty(),
                isNamed ? busy.get(0).name() : "",
                () -> StallWords.crowdedOut(waitedMs, isCertain, isNamed ? busy.subList(0, 1) : busiest, isNamed));
    }

    /** If it was nearly idle for a fifth of the run, that is its usual level. */
    private Usage againstWholeRun(Usage usage) {
        double usual = system.tracks().stream()
                .filter(track ->
                        track.signal() == usage.signal() && track.name().equals(usage.name()))
                .mapToDouble(track -> track.quantile(0.2) * ms / 1000)
                .filter(quiet -> quiet <= usage.amount() / 10)
                .min()
                .orElse(usage.usual());
        return new Usage(usage.signal(), usage.name(), usage.amount(), (float) Math.min(usual, usage.usual()));
    }

    private @Nullable Attribution gpu() {
        Usage own = stall.top(Signal.GAME_GPU);
        if (own.amount() >= MOST * ms && own.excess() >= 0) {
            return found(Cause.GPU, false, "", () -> StallWords.gpu(own, ms));
        }
        Usage other = stall.top(Signal.PROGRAM_GPU);
        String name = leads(stall.of(Signal.PROGRAM_GPU)) ? other.name() : "";
        return other.excess() >= HALF * extraMs
                ? found(Cause.PROGRAM, false, name, () -> StallWords.gpu(other, ms))
                : null;
    }

    /** Without the run queue's times, a thread that did not run may as well have been kept from it. */
    private @Nullable Attribution blocked() {
        double asleepMs = extraMs - runMs - queueMs;
        if (asleepMs < HALF * extraMs) {
            return null;
        }
        Usage steady = stall.of(Signal.THREAD_RUNNING).stream()
                .filter(thread -> thread.amount() >= MOST * ms)
                .findFirst()
                .orElse(null);
        boolean isCertain = knowsRenderThread
                && countsQueue
                && steady == null
                && allWaitsMs() < QUARTER * extraMs
                && asleepMs >= MOST * extraMs;
        return found(Cause.BLOCKED, isCertain, "", () -> StallWords.slept(asleepMs, knowsRenderThread, steady));
    }

    private static boolean leads(List<Usage> mostUnusualFirst) {
        return mostUnusualFirst.size() < 2
                || mostUnusualFirst.get(0).excess()
                        >= LEAD * mostUnusualFirst.get(1).excess();
    }

    /** Such as {@code Worker 1} and {@code Worker 2}: either name leads to the same work. */
    private static boolean isOfOnePool(Usage one, Usage other) {
        return one.name().replaceAll("\\d", "").equals(other.name().replaceAll("\\d", ""));
    }

    private static boolean isCompiler(Usage thread) {
        return thread.signal() == Signal.THREAD_RUNNING
                && thread.name().toLowerCase(Locale.ROOT).matches(COMPILER_THREADS);
    }

    private static Attribution found(Cause cause, boolean isCertain, String culprit, Supplier<String> text) {
        return new Attribution(cause, isCertain, culprit.isEmpty() ? null : culprit, Attribution.Extras.NONE, text);
    }
}
