package dev.frametail.diagnosis;

import dev.frametail.recording.Recording;
import dev.frametail.stats.Medians;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/**
 * A spike that most runs of a group have at about the same time in the scene, so that it is the game's and not noise.
 *
 * @param atSeconds from the scene's start; like {@code ms}, the median of the runs that have it
 * @param runs how many have it
 * @param ofRuns how many were searched: the pooled runs that log every frame
 */
public record ReturningSpike(double atSeconds, double ms, int runs, int ofRuns) {
    private static final int MOST_LISTED = 10;
    private static final int SEARCHED_PER_RUN = 200;
    /** Logs that are started by hand do not line up more exactly. */
    private static final double MOST_OFFSET_SECONDS = 0.5;
    /** A far shorter spike at the same time is another one. */
    private static final double LEAST_SHARE_OF_LONGEST = 0.5;
    /** Runs that are full of spikes share some by chance. This is how many such matches a group may expect. */
    private static final double MOST_EXPECTED_BY_CHANCE = 0.02;

    /** A run whose samples {@code from} up to {@code to} are the trimmed ones. */
    public record Run(Recording recording, int from, int to, double sceneStartSeconds, Stats trimmed) {}

    private record Seen(int run, double atSeconds, double ms) {}

    /** The longest {@value #MOST_LISTED} among the trimmed frames, in the order of time. */
    public static List<ReturningSpike> allIn(List<Run> group) {
        if (group.size() < 2) {
            return List.of();
        }
        List<Seen> spikes = new ArrayList<>();
        int runs = 0;
        double seconds = 0;
        for (Run run : group) {
            Samples samples = new Samples(run.recording());
            Stats trimmed = run.trimmed();
            if (samples.isEveryFrame() && trimmed.frames() > 0) {
                spikes.addAll(longestSpikes(runs++, run, samples));
                seconds += trimmed.durationMs() / 1000;
            }
        }
        spikes.sort(Comparator.comparingDouble(Seen::ms).reversed());
        return runs < 2 ? List.of() : matched(spikes, runs, seconds);
    }

    private static List<Seen> longestSpikes(int number, Run run, Samples samples) {
        double medianFps = Objects.requireNonNull(run.trimmed().medianFps());
        Intervals intervals = Intervals.presented(samples, Nanos.PER_SECOND / medianFps);
        Longest<Seen> longest = new Longest<>(SEARCHED_PER_RUN, Seen::ms);
        for (int index = 0; index < intervals.count(); index++) {
            int sample = intervals.sample(index);
            if (intervals.isSpike(index) && sample >= run.from() && sample < run.to()) {
                double inLog = Rounding.seconds(samples.endNanos(sample));
                longest.offer(new Seen(number, inLog - run.sceneStartSeconds(), intervals.ms(index)));
            }
        }
        return longest.stream().toList();
    }

    private static List<ReturningSpike> matched(List<Seen> longestFirst, int runs, double secondsOfAllRuns) {
        List<ReturningSpike> found = new ArrayList<>();
        Set<Seen> taken = new HashSet<>();
        int comparable = 0;
        for (Seen spike : longestFirst) {
            while (comparable < longestFirst.size()
                    && longestFirst.get(comparable).ms() >= LEAST_SHARE_OF_LONGEST * spike.ms()) {
                comparable++;
            }
            double chancePerRun = comparable * 2 * MOST_OFFSET_SECONDS / secondsOfAllRuns;
            if (chancePerRun >= 1 || found.size() == MOST_LISTED) {
                break;
            }
            List<Seen> near = longestFirst.subList(0, comparable).stream()
                    .filter(other -> Math.abs(other.atSeconds() - spike.atSeconds()) <= MOST_OFFSET_SECONDS)
                    .filter(other -> !taken.contains(other))
                    .toList();
            List<Seen> longestOfEachRun = List.copyOf(near.stream()
                    .collect(Collectors.toMap(Seen::run, seen -> seen, (longer, shorter) -> longer))
                    .values());
            int having = longestOfEachRun.size();
            if (!taken.contains(spike)
                    && 2 * having > runs
                    && expectedByChance(comparable, having, runs, chancePerRun) <= MOST_EXPECTED_BY_CHANCE) {
                taken.addAll(near);
                found.add(new ReturningSpike(
                        Medians.of(longestOfEachRun.stream()
                                .mapToDouble(Seen::atSeconds)
                                .toArray()),
                        Medians.of(
                                longestOfEachRun.stream().mapToDouble(Seen::ms).toArray()),
                        having,
                        runs));
            }
        }
        found.sort(Comparator.comparingDouble(ReturningSpike::atSeconds));
        return found;
    }

    /** Were the spikes scattered at random: how often one would be met by as many other runs. Each match counts once. */
    private static double expectedByChance(int spikes, int having, int runs, double chancePerRun) {
        return BinomialDistribution.of(runs - 1, chancePerRun).survivalProbability(having - 2) * spikes / having;
    }
}
