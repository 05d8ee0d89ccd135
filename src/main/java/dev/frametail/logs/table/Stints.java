package dev.frametail.logs.table;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table's frames, by the stretches in which each swap chain drew. A game makes a new swap chain when its display mode
 * changes, so the stints of one process that follow each other are one run. Those that overlap are other windows.
 */
final class Stints {
    /** A swap chain has stopped once others of its process have drawn this many frames while it drew none. */
    static final int FRAMES_TO_TAKE_OVER = 300;

    /** A window that drew less, such as a splash screen, is no part of the run. */
    private static final int FEWEST_FRAMES = 30;

    private final ChannelColumns channels;
    private final Map<ByteBuffer, Program> programs = new HashMap<>();
    private final List<@Nullable Stint> latestByChain = new ArrayList<>();

    private static final class Program {
        final List<Stint> stints = new ArrayList<>();
        long frames;
    }

    /** {@code first} and {@code last} count the frames of the whole process. */
    private static final class Stint {
        final SwapChains.Chain chain;
        final Program program;
        final FrameColumns columns;
        final long first;
        long last;

        Stint(SwapChains.Chain chain, Program program, FrameColumns columns) {
            this.chain = chain;
            this.program = program;
            this.columns = columns;
            first = program.frames + 1;
        }
    }

    /** @param leader the busiest of its chains */
    record Run(SwapChains.Chain leader, Set<SwapChains.Chain> chains, FrameColumns columns) {}

    Stints(ChannelColumns channels) {
        this.channels = channels;
    }

    /** Where the chain's next frame goes. */
    FrameColumns next(SwapChains.Chain chain) {
        while (latestByChain.size() <= chain.index) {
            latestByChain.add(null);
        }
        Stint stint = latestByChain.get(chain.index);
        if (stint == null || stint.program.frames - stint.last >= FRAMES_TO_TAKE_OVER) {
            Program program = programs.computeIfAbsent(chain.process(), process -> new Program());
            stint = new Stint(chain, program, new FrameColumns(channels));
            program.stints.add(stint);
            latestByChain.set(chain.index, stint);
        }
        stint.last = ++stint.program.frames;
        return stint.columns;
    }

    /** The longest run of these chains, which is the compositor's only if there is no other. */
    Run longest(List<SwapChains.Chain> bestFirst, SwapChains allowed) {
        Map<ByteBuffer, SwapChains.Chain> leaders = new LinkedHashMap<>();
        bestFirst.stream()
                .filter(chain -> chain.isCompositor() == bestFirst.get(0).isCompositor())
                .forEach(chain -> leaders.putIfAbsent(chain.process(), chain));
        SwapChains.Chain leader = bestFirst.get(0);
        List<Stint> longest = List.of();
        for (SwapChains.Chain chain : leaders.values()) {
            List<Stint> stints = inTurnWith(chain, allowed);
            if (frames(stints) > frames(longest)) {
                leader = chain;
                longest = stints;
            }
        }
        Set<SwapChains.Chain> chains = new LinkedHashSet<>();
        FrameColumns columns = longest.isEmpty() ? new FrameColumns(channels) : longest.get(0).columns;
        for (int i = 0; i < longest.size(); i++) {
            Stint stint = longest.get(i);
            boolean isKnown = !chains.add(stint.chain);
            if (i > 0) {
                // A chain that returns times its first frame from its own last, across all those in between.
                columns.append(stint.columns, isKnown && longest.get(i - 1).chain != stint.chain);
            }
        }
        chains.add(leader);
        return new Run(leader, chains, columns);
    }

    /** The chain's stints and, longest first, those that fit between them; in the order of the log. */
    private List<Stint> inTurnWith(SwapChains.Chain leader, SwapChains allowed) {
        TreeMap<Long, Stint> taken = new TreeMap<>();
        programs.getOrDefault(leader.process(), new Program()).stints.stream()
                .filter(stint ->
                        stint.chain == leader || (allowed.allows(stint.chain) && stint.columns.size() >= FEWEST_FRAMES))
                .sorted(Comparator.comparing((Stint stint) -> stint.chain != leader)
                        .thenComparingInt(stint -> -stint.columns.size()))
                .forEachOrdered(stint -> {
                    Map.Entry<Long, Stint> before = taken.floorEntry(stint.last);
                    if (before == null || before.getValue().last < stint.first) {
                        taken.put(stint.first, stint);
                    }
                });
        return List.copyOf(taken.values());
    }

    private static long frames(List<Stint> stints) {
        return stints.stream().mapToLong(stint -> stint.columns.size()).sum();
    }
}
