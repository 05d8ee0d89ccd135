package dev.frametail.record.linux;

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
    private final Path folder;
    private final Map<String, LogPart> parts = new TreeMap<>();

    LogFolder(Path folder) {
        this.folder = folder;
    }

    void poll() throws IOException {
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            if (name.endsWith(".csv") && !name.endsWith("_summary.csv")) {
                parts.computeIfAbsent(name, first -> new LogPart(folder.resolve(name)))
                        .poll();
            }
        }
    }

    /** The logs of the program that drew the most frames, in the order of time. Of two at once, the first stands. */
    List<LogPart> ofGame() {
        List<LogPart> most = byProgram().values().stream()
                .max(Comparator.comparingLong(
                        logs -> logs.stream().mapToLong(LogPart::bytes).sum()))
                .orElse(List.of());
        List<LogPart> inTurn = new ArrayList<>();
        long endNanos = Long.MIN_VALUE;
        for (LogPart part : most) {
            if (part.clockNanos(0) >= endNanos) {
                inTurn.add(part);
                endNanos = part.clockNanos(part.elapsedNanos());
            }
        }
        return inTurn;
    }

    int programs() {
        return byProgram().size();
    }

    long completed() {
        return parts.values().stream().filter(LogPart::isComplete).count();
    }

    private Map<String, List<LogPart>> byProgram() {
        return parts.values().stream()
                .filter(part -> part.elapsedNanos() > 0)
                .collect(Collectors.groupingBy(LogPart::program, TreeMap::new, Collectors.toList()));
    }
}
