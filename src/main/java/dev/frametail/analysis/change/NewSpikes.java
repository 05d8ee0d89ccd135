package dev.frametail.analysis.change;

import dev.frametail.diagnosis.Culprit;
import dev.frametail.diagnosis.Spike;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the candidate's spikes that the baseline lacks. A match is at least half as long, and has the same culprit.
 * Where either has none, it names the same script, comes within a second in the scene, or at nearly the same frame, as
 * in a benchmark that plays fixed frames at any speed.
 */
final class NewSpikes {
    private static final int MOST_LISTED = 10;
    private static final double SAME_PLACE_SECONDS = 1;
    private static final int SAME_PLACE_FRAMES = 5;
    private static final double LEAST_MATCHING_LENGTH = 0.5;

    private record Found(int run, Spike spike) {}

    private NewSpikes() {}

    static List<NewSpike> between(List<RunCauses> baseline, List<RunCauses> candidate) {
        Sides sides = new Sides(baseline, candidate).having(RunCauses::showsSpikes);
        List<RunCauses> runs = sides.candidate();
        List<Found> unmatched = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            for (Spike spike : runs.get(run).spikes()) {
                if (isNew(spike, sides.baseline())) {
                    unmatched.add(new Found(run, spike));
                }
            }
        }
        unmatched.sort(Comparator.comparingDouble(found -> -found.spike().ms()));
        List<NewSpike> longest = new ArrayList<>();
        while (!unmatched.isEmpty() && longest.size() < MOST_LISTED) {
            Spike spike = unmatched.get(0).spike();
            RunCauses run = runs.get(unmatched.get(0).run());
            long inRuns = unmatched.stream()
                    .filter(other -> matches(other.spike(), spike))
                    .map(Found::run)
                    .distinct()
                    .count();
            longest.add(new NewSpike(run.name(), spike.shifted(0, run.startSeconds()), (int) inRuns, runs.size()));
            unmatched.removeIf(other -> matches(other.spike(), spike));
        }
        return longest;
    }

    /** A baseline that ended earlier cannot show that it would not have had the spike. */
    private static boolean isNew(Spike spike, List<RunCauses> baseline) {
        double startSeconds = spike.atSeconds() - spike.ms() / 1000;
        return baseline.stream().anyMatch(run -> run.seconds() > startSeconds)
                && baseline.stream().noneMatch(run -> mayHave(run, spike));
    }

    private static boolean mayHave(RunCauses run, Spike spike) {
        List<Spike> kept = run.spikes();
        boolean mayBeUnlisted = kept.size() == RunCauses.MOST_SPIKES
                && kept.get(kept.size() - 1).ms() >= LEAST_MATCHING_LENGTH * spike.ms();
        return mayBeUnlisted || kept.stream().anyMatch(other -> matches(other, spike));
    }

    private static boolean matches(Spike other, Spike spike) {
        if (other.ms() < LEAST_MATCHING_LENGTH * spike.ms()) {
            return false;
        }
        if (spike.culprit() != null && other.culprit() != null) {
            return Culprit.identity(spike.culprit()).equals(Culprit.identity(other.culprit()));
        }
        return Math.abs(other.atSeconds() - spike.atSeconds()) <= SAME_PLACE_SECONDS
                || Math.abs(other.frame() - spike.frame()) <= SAME_PLACE_FRAMES
                || (spike.script() != null && spike.script().equals(other.script()));
    }
}
