package dev.frametail.device;

import dev.frametail.stats.Distribution;
import java.util.List;
import java.util.stream.IntStream;

/** The scores of one cohort under one scale. Adding a device and ranking one take no longer as it grows. */
public final class Population {
    /** Scores are ranked as whole billionths, so that equal measurements tie exactly. */
    private static final double STEPS_PER_POINT = 1e9;

    private static final int BINS_PER_POINT = 100;

    private final Cohort cohort;
    private final Scale scale;
    private final Distribution scores = new Distribution();
    private final int[] bins = new int[100 * BINS_PER_POINT + 1];

    /** What anyone may know of a population: enough for a page to score and rank a device by itself. */
    public record Summary(
            DeviceType type,
            int workload,
            long devices,
            String basis,
            int minDevices,
            double estimate,
            Performance yardstick,
            List<Scale.Tier> tiers,
            List<Bin> distribution) {}

    public record Bin(double score, int devices) {}

    public Population(Cohort cohort, Scale scale) {
        this.cohort = cohort;
        this.scale = scale;
    }

    public void add(Performance device) {
        double score = device.against(scale.yardstick()).score();
        scores.add(Math.round(score * STEPS_PER_POINT));
        bins[(int) (score * BINS_PER_POINT)]++;
    }

    public long devices() {
        return scores.count();
    }

    public Standing rank(Performance device) {
        Performance.Parts parts = device.against(scale.yardstick());
        double score = parts.score();
        if (!isLargeEnough()) {
            return new Standing(score, scale.tierByEstimate(cohort.type(), score), basis(), devices(), null, parts);
        }
        long steps = Math.round(score * STEPS_PER_POINT);
        long below = devices() - scores.countAbove(steps - 1);
        long equal = devices() - below - scores.countAbove(steps);
        double percentile = 50.0 * (2 * below + equal) / devices();
        return new Standing(score, scale.tierByPercentile(percentile), basis(), devices(), percentile, parts);
    }

    public Summary summary() {
        return new Summary(
                cohort.type(),
                cohort.workload().number(),
                devices(),
                basis(),
                scale.minDevices(),
                scale.estimate(cohort.type()),
                scale.yardstick(),
                scale.tiers(),
                IntStream.range(0, bins.length)
                        .filter(bin -> bins[bin] > 0)
                        .mapToObj(bin -> new Bin((double) bin / BINS_PER_POINT, bins[bin]))
                        .toList());
    }

    private boolean isLargeEnough() {
        return devices() >= scale.minDevices();
    }

    private String basis() {
        return isLargeEnough() ? "population" : "estimate";
    }
}
