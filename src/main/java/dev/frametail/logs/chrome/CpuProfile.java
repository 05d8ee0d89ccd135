package dev.frametail.logs.chrome;

import dev.frametail.logs.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** V8's samples of one thread's call stack. A run of samples with one stack is kept as its first, which saves most. */
final class CpuProfile {
    /** V8 records no deeper stack, and a damaged trace's nodes may form a ring. */
    private static final int DEEPEST_STACK = 256;

    /**
     * Samples come every 0.2 to 1 ms. A longer gap means that the machine ran something else, and the function that
     * happened to be interrupted is not to blame for it.
     */
    private static final double LONGEST_SAMPLE_MICROS = 3000;

    private static final int UNSEEN = -1;

    private final Map<Integer, ProfileChunk.Node> nodes = new HashMap<>();
    private final Map<PageFunction, PageFunction> functions = new HashMap<>();
    private final Column chunkMicros = new Column();
    private final Column chunkLengthMicros = new Column();
    private final Column chunkFirstRun = new Column();
    private final Column runNodes = new Column();

    /** From the start of the run's chunk, since chunks come in any order. */
    private final Column runMicros = new Column();

    private double startMicros = Double.NaN;
    private long tid = TraceEvent.ABSENT;
    private boolean isDamaged;

    /** The samples in the order of time. Each lasts until the next. */
    record Timeline(double[] micros, int[] nodes) {
        /** Adds to each node the time that it was on top of the stack. */
        void addTimes(double from, double to, Map<Integer, Double> microsByNode) {
            int found = Arrays.binarySearch(micros, from);
            for (int i = Math.max(0, found < 0 ? -found - 2 : found); i + 1 < micros.length && micros[i] < to; i++) {
                if (nodes[i] != UNSEEN) {
                    microsByNode.merge(nodes[i], Math.min(to, micros[i + 1]) - Math.max(from, micros[i]), Double::sum);
                }
            }
        }
    }

    /** The first event comes from the thread that is sampled, and the chunks from the sampler's. */
    void begin(TraceEvent event) {
        startMicros = event.profileStartMicros;
        tid = event.tid;
    }

    void add(double micros, ProfileChunk chunk) {
        for (ProfileChunk.Node node : chunk.nodes) {
            PageFunction shared = functions.computeIfAbsent(node.function(), first -> first);
            nodes.put(node.id(), new ProfileChunk.Node(node.id(), node.parent(), shared));
        }
        chunkMicros.add(micros);
        chunkFirstRun.add(runNodes.size());
        double offset = 0;
        for (int i = 0; i < chunk.samples.size(); i++) {
            boolean followsGap = chunk.deltaMicros.get(i) > LONGEST_SAMPLE_MICROS;
            if (followsGap) {
                runNodes.add(UNSEEN);
                runMicros.add(offset + LONGEST_SAMPLE_MICROS);
            }
            offset += chunk.deltaMicros.get(i);
            if (followsGap
                    || i == 0
                    || i == chunk.samples.size() - 1
                    || chunk.samples.get(i) != chunk.samples.get(i - 1)) {
                runNodes.add(chunk.samples.get(i));
                runMicros.add(offset);
            }
        }
        chunkLengthMicros.add(offset);
        isDamaged |= !chunk.isWhole() || Double.isNaN(offset + micros);
    }

    /** In units of about 16 bytes. */
    long size() {
        return runNodes.size() + 2L * chunkMicros.size() + 6L * nodes.size() + 20L * functions.size();
    }

    boolean covers(long thread) {
        return tid == thread && !isDamaged && !Double.isNaN(startMicros) && runNodes.size() > 0;
    }

    Collection<PageFunction> functions() {
        return functions.keySet();
    }

    /** The page's functions in a node's stack, the innermost first. */
    List<PageFunction> stack(int id) {
        List<PageFunction> stack = new ArrayList<>();
        ProfileChunk.Node node = nodes.get(id);
        for (int depth = 0; node != null && depth < DEEPEST_STACK; depth++) {
            if (node.function().hasSource()) {
                stack.add(node.function());
            }
            node = nodes.get(node.parent());
        }
        return stack;
    }

    /** A sample's time counts from the one before, and can lie before it. */
    Timeline timeline() {
        Column micros = new Column();
        for (int run = 0; run < runNodes.size(); run++) {
            micros.add(0);
        }
        double chunkStart = startMicros;
        for (int chunk : chunkMicros.order()) {
            int end = chunk + 1 < chunkFirstRun.size() ? (int) chunkFirstRun.get(chunk + 1) : runNodes.size();
            for (int run = (int) chunkFirstRun.get(chunk); run < end; run++) {
                micros.set(run, chunkStart + runMicros.get(run));
            }
            chunkStart += chunkLengthMicros.get(chunk);
        }
        int[] order = micros.order();
        return new Timeline(
                Arrays.stream(order).mapToDouble(micros::get).toArray(),
                Arrays.stream(order).map(run -> (int) runNodes.get(run)).toArray());
    }
}
