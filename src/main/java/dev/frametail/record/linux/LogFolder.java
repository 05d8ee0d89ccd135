package dev.frametail.record.linux;

import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The logs that MangoHud writes for one run. A launcher with a window of its own gets one too. */
final class LogFolder {
    private static final long CLOCK_STEP_MS = 20;

    /** One log may begin as another ends, and both times are estimates. */
    private static final long MOST_OVERLAP_NANOS = Nanos.PER_SECOND / 2;

    private final Path folder;
    private final Map<String, LogPart> parts = new TreeMap<>();
    private final List<LogPart> growing = new ArrayList<>();
    private List<LogPart> ofGame = List.of();
    private long listedChangeMs = -1;

    LogFolder(Path folder) {
        this.folder = folder;
    }

    /** Gives the logs that have been completed since the last call. Hours in stretches leave thousands of older ones. */
    List<LogPart> poll() throws IOException {
        long changedMs = folder.toFile().lastModified();
        if (changedMs != listedChangeMs) {
            // A file's time moves in steps, so one more may yet be made within the same one.
            listedChangeMs = System.currentTimeMillis() - changedMs > CLOCK_STEP_MS ? changedMs : -1;
            for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
                if (name.endsWith(".csv") && !name.endsWith("_summary.csv") && !parts.containsKey(name)) {
                    growing.add(parts.computeIfAbsent(name, first -> new LogPart(folder.resolve(name))));
                }
            }
        }
        if (growing.isEmpty()) {
            return List.of();
        }
        for (LogPart part : growing) {
            part.poll();
        }
        List<LogPart> completed = growing.stream().filter(LogPart::isComplete).toList();
        growing.removeAll(completed);
        ofGame = findGame();
        return completed;
    }

    /** The logs of the program that drew the most frames, in the order of time. Of two at once, the first stands. */
    List<LogPart> ofGame() {
        return ofGame;
    }

    private List<LogPart> findGame() {
        List<LogPart> most = byProgram().values().stream()
                .max(Comparator.comparingLong(
                        logs -> logs.stream().mapToLong(LogPart::bytes).sum()))
                .orElse(List.of());
        List<LogPart> inTurn = new ArrayList<>();
        long endNanos = Long.MIN_VALUE;
        for (LogPart part : most) {
            if (part.clockNanos(0) + MOST_OVERLAP_NANOS >= endNanos) {
                inTurn.add(part);
                endNanos = part.clockNanos(part.elapsedNanos());
            }
        }
        return inTurn;
    }

    int programs() {
        return byProgram().size();
    }

    private Map<String, List<LogPart>> byProgram() {
        return parts.values().stream()
                .filter(part -> part.elapsedNanos() > 0)
                .collect(Collectors.groupingBy(LogPart::program, TreeMap::new, Collectors.toList()));
    }
}
