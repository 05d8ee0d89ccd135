package dev.frametail.diagnosis.system;

import dev.frametail.recording.Recording;
import dev.frametail.recording.Signal;
import dev.frametail.recording.SystemEvidence.Stall;
import dev.frametail.recording.SystemEvidence.Usage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What was counted during one spike, by signal. */
public record StallUsages(List<Usage> all) {
    /** By the number of each spike's sample. */
    public static Map<Integer, StallUsages> in(Recording recording) {
        Map<Integer, StallUsages> bySample = new HashMap<>();
        for (Stall stall : recording.system().stalls()) {
            bySample.put(recording.frames().samplesBefore(stall.row()), new StallUsages(stall.usages()));
        }
        return bySample;
    }

    /** The most unusual first. */
    List<Usage> of(Signal signal) {
        return all.stream()
                .filter(usage -> usage.signal() == signal)
                .sorted(Comparator.comparingDouble(Usage::excess).reversed())
                .toList();
    }

    /** The most unusual one, or one of nothing. */
    public Usage top(Signal signal) {
        return of(signal).stream().findFirst().orElse(new Usage(signal, "", 0, 0));
    }

    double excess(Signal signal) {
        return of(signal).stream()
                .mapToDouble(usage -> Math.max(0, usage.excess()))
                .sum();
    }

    double amount(Signal signal) {
        return of(signal).stream().mapToDouble(Usage::amount).sum();
    }
}
