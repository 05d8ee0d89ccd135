package dev.frametail.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The operator's choices that turn measurements into a score and a tier; conf/scale.properties explains them.
 *
 * @param tiers best first; the last begins at 0
 */
public record Scale(Performance yardstick, Map<DeviceType, Double> estimates, int minDevices, List<Tier> tiers) {
    private static final List<String> TIER_NAMES =
            List.of("Flagship", "High-End", "Mid-Range", "Entry-Level", "Budget");
    private static final Tier LAST_TIER = new Tier("DEAD TIER", 0, 0);

    public record Tier(String name, double minEstimatePercent, double minPercentile) {}

    /** Throws {@link IllegalArgumentException}, naming any line that is unknown or invalid. */
    public static Scale parse(Map<String, String> lines) {
        Map<String, String> unread = new HashMap<>(lines);
        Performance yardstick = new Performance(
                take(unread, "yardstick.cpu-ops-per-second", 1)[0],
                take(unread, "yardstick.average-fps", 1)[0],
                take(unread, "yardstick.low1-fps", 1)[0],
                take(unread, "yardstick.refresh-hz", 1)[0]);
        Map<DeviceType, Double> estimates = new EnumMap<>(DeviceType.class);
        for (DeviceType type : DeviceType.values()) {
            estimates.put(type, take(unread, "estimate." + type, 1)[0]);
        }
        Scale scale =
                new Scale(yardstick, estimates, (int) Math.ceil(take(unread, "min-devices", 1)[0]), takeTiers(unread));
        if (!unread.isEmpty()) {
            throw new IllegalArgumentException("the scale has no line called " + String.join(" or ", unread.keySet()));
        }
        return scale;
    }

    public double estimate(DeviceType type) {
        return Objects.requireNonNull(estimates.get(type));
    }

    public String tierByEstimate(DeviceType type, double score) {
        return firstTier(tier -> 100 * score >= tier.minEstimatePercent() * estimate(type));
    }

    public String tierByPercentile(double percentile) {
        return firstTier(tier -> percentile >= tier.minPercentile());
    }

    private String firstTier(Predicate<Tier> reached) {
        return tiers.stream().filter(reached).findFirst().orElse(LAST_TIER).name();
    }

    private static List<Tier> takeTiers(Map<String, String> unread) {
        List<Tier> tiers = new ArrayList<>();
        Tier better = new Tier("", Double.MAX_VALUE, Math.nextUp(100.0));
        for (String name : TIER_NAMES) {
            String key = "tier." + name.toLowerCase(Locale.ROOT);
            double[] starts = take(unread, key, 2);
            if (starts[0] >= better.minEstimatePercent() || starts[1] >= better.minPercentile()) {
                throw new IllegalArgumentException(
                        key + " must begin below the tier above it, and at a percentile of at most 100");
            }
            better = new Tier(name, starts[0], starts[1]);
            tiers.add(better);
        }
        tiers.add(LAST_TIER);
        return List.copyOf(tiers);
    }

    private static double[] take(Map<String, String> unread, String key, int count) {
        String[] words =
                Objects.requireNonNullElse(unread.remove(key), "").strip().split("\\s*,\\s*", -1);
        double[] numbers = Arrays.stream(words)
                .mapToDouble(word -> word.matches("\\d{1,18}(\\.\\d+)?([eE]\\d{1,2})?") ? Double.parseDouble(word) : 0)
                .toArray();
        if (numbers.length != count || Arrays.stream(numbers).anyMatch(number -> number <= 0)) {
            throw new IllegalArgumentException(
                    key + " must be " + (count == 1 ? "a number" : count + " numbers") + " above 0");
        }
        return numbers;
    }
}
