package dev.frametail.analysis.change;

import static dev.frametail.diagnosis.words.Amounts.brief;

import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.LostTime;
import dev.frametail.diagnosis.words.CulpritWords;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How often one culprit caused a spike on each side.
 *
 * @param baseline spikes a minute, as is {@code candidate}
 * @param beyondChance whether the counts differ by more than chance
 */
public record CulpritChange(
        Cause cause,
        @Nullable String culprit,
        double baseline,
        double candidate,
        boolean beyondChance,
        String message) {
    private static final int MOST = 6;

    /** Fewer spikes than this are not worth a sentence. */
    private static final int FEWEST_SPIKES = 3;

    /** The most lost time first. Empty unless the system was watched in every run: otherwise one side knows less. */
    static List<CulpritChange> between(Sides sides) {
        if (sides.lacksOne() || !sides.runs().allMatch(RunCauses::isWatched)) {
            return List.of();
        }
        // A name that one side withholds has not gone away.
        boolean hasNames = sides.runs().noneMatch(RunCauses::withholdsNames);
        Map<String, LostTime> before = sums(sides.baseline().stream(), hasNames);
        Map<String, LostTime> after = sums(sides.candidate().stream(), hasNames);
        return sums(sides.runs(), hasNames).values().stream()
                .filter(both -> both.cause() != Cause.UNKNOWN && both.spikes() >= FEWEST_SPIKES)
                .sorted(Comparator.comparingDouble(LostTime::lostMs).reversed())
                .limit(MOST)
                .map(both -> of(both, count(before, both), count(after, both), sides))
                .toList();
    }

    private static CulpritChange of(LostTime both, int before, int after, Sides sides) {
        double firstSeconds = seconds(sides.baseline());
        double secondSeconds = seconds(sides.candidate());
        double first = 60 * before / firstSeconds;
        double second = 60 * after / secondSeconds;
        boolean isReal = Headline.differBeyondChance(before, firstSeconds, after, secondSeconds);
        String rates = (before == 0 ? "none" : brief(first) + " a minute") + ", then "
                + (after == 0 ? "none" : brief(second) + (before == 0 ? " a minute" : ""));
        String verdict;
        if (isReal) {
            verdict = after == 0 ? "are gone" : before == 0 ? "are new" : second < first ? "are fewer" : "are more";
        } else {
            verdict = after == 0 ? "may be gone" : before == 0 ? "may be new" : "are still there";
        }
        String message = "The spikes from " + CulpritWords.source(both) + " " + verdict + ": " + rates
                + (isReal || (before > 0 && after > 0) ? "." : ", which could be chance.");
        return new CulpritChange(both.cause(), both.culprit(), first, second, isReal, message);
    }

    private static Map<String, LostTime> sums(Stream<RunCauses> runs, boolean hasNames) {
        Map<String, LostTime> sums = new LinkedHashMap<>();
        runs.flatMap(run -> run.culprits().stream())
                .map(each -> hasNames || each.cause() == Cause.CPU ? each : each.unnamed())
                .forEach(each -> sums.merge(each.group(), each, LostTime::plus));
        return sums;
    }

    private static int count(Map<String, LostTime> sums, LostTime like) {
        LostTime sum = sums.get(like.group());
        return sum == null ? 0 : sum.spikes();
    }

    private static double seconds(List<RunCauses> runs) {
        return runs.stream().mapToDouble(RunCauses::seconds).sum();
    }
}
