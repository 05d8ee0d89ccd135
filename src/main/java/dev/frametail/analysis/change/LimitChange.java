package dev.frametail.analysis.change;

import dev.frametail.diagnosis.Limit;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What limited each group. It has no verdict, because no limit is better than another.
 *
 * @param baseline the share of the group's frames under each limit
 * @param moved whether most frames of every baseline run had one limit, and most of every candidate run another
 */
public record LimitChange(Map<Limit, Double> baseline, Map<Limit, Double> candidate, boolean moved, String message) {
    private static final double LEAST_MENTIONED_SHARE = 0.15;

    /** Null unless the limit of most frames is known on both sides. */
    static @Nullable LimitChange between(
            String baselineName, List<RunCauses> baseline, String candidateName, List<RunCauses> candidate) {
        Map<Limit, Double> before = shares(baseline);
        Map<Limit, Double> after = shares(candidate);
        if (!isKnown(before) || !isKnown(after)) {
            return null;
        }
        Limit from = limitOfEveryRun(baseline);
        Limit to = limitOfEveryRun(candidate);
        boolean moved = from != to && from != Limit.UNKNOWN && to != Limit.UNKNOWN;
        String start = moved
                ? "The limit moved"
                : from == to && from != Limit.UNKNOWN ? "The main limit stayed" : "The limit varies";
        return new LimitChange(
                before,
                after,
                moved,
                start + ". " + baselineName + ": " + inWords(before, baseline) + ". " + candidateName + ": "
                        + inWords(after, candidate) + ".");
    }

    private static Map<Limit, Double> shares(List<RunCauses> runs) {
        double frames = runs.stream().mapToDouble(RunCauses::frames).sum();
        Map<Limit, Double> shares = new EnumMap<>(Limit.class);
        for (RunCauses run : runs) {
            run.limit().forEach((limit, share) -> shares.merge(limit, share * run.frames(), Double::sum));
        }
        shares.replaceAll((limit, limited) -> limited / frames);
        return shares;
    }

    private static boolean isKnown(Map<Limit, Double> shares) {
        return !shares.isEmpty() && shares.getOrDefault(Limit.UNKNOWN, 0.0) < 0.5;
    }

    private static Limit limitOfEveryRun(List<RunCauses> runs) {
        return runs.get(0).limit().keySet().stream()
                .filter(limit -> runs.stream().allMatch(run -> run.limit().getOrDefault(limit, 0.0) > 0.5))
                .findFirst()
                .orElse(Limit.UNKNOWN);
    }

    private static String inWords(Map<Limit, Double> shares, List<RunCauses> runs) {
        return shares.entrySet().stream()
                .filter(entry -> entry.getValue() >= LEAST_MENTIONED_SHARE)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(entry -> name(entry.getKey(), runs) + " for " + Math.round(100 * entry.getValue()) + "%")
                .collect(Collectors.joining(" and ", "", " of the frames"));
    }

    private static String name(Limit limit, List<RunCauses> runs) {
        boolean isProbable = runs.stream().anyMatch(run -> run.probableLimits().contains(limit));
        String probably = isProbable ? "probably " : "";
        return switch (limit) {
            case GPU -> probably + "the graphics card";
            case CAPPED -> isProbable ? "a cap, or a very steady rate," : "a cap";
            case MIXED -> probably + "a graphics card close to its limit";
            case WAITING -> "waiting in Present";
            case CPU -> probably + "the processor, or a limiter in the game,";
            case UNKNOWN -> "unknown";
        };
    }
}
