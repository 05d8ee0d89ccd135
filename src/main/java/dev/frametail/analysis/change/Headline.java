package dev.frametail.analysis.change;

import static dev.frametail.diagnosis.words.Amounts.brief;
import static dev.frametail.diagnosis.words.Amounts.whole;

import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Pairs;
import dev.frametail.analysis.Verdict;
import dev.frametail.diagnosis.Cause;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.jspecify.annotations.Nullable;

/** What to read before the verdicts, where they alone would mislead or say nothing. */
final class Headline {
    /** Spikes come in clusters, so chance is held to a stricter level than the usual 5%. */
    private static final double MOST_CHANCE = 0.01;

    private static final double VANISHED_BELOW = 0.25;
    private static final double LEAST_TOLD_POINTS = 5;
    private static final Set<Cause> OF_A_FIRST_PLAY =
            EnumSet.complementOf(EnumSet.of(Cause.GPU, Cause.WAIT, Cause.DISPLAY));

    private final Sides sides;
    private final Pairs pairs;
    private final List<FigureChange> figures;

    Headline(Sides sides, Pairs pairs, List<FigureChange> figures) {
        this.sides = sides;
        this.pairs = pairs;
        this.figures = figures;
    }

    @Nullable
    String text() {
        if (sides.lacksOne()) {
            return null;
        }
        return sides.baseline().size() == 1 && sides.candidate().size() == 1 ? provisional() : onScreen();
    }

    /** Null unless the screen's verdict differs from that of the presents. */
    private @Nullable String onScreen() {
        FigureChange displayed = figure(FigureChanges.DISPLAYED_STUTTER).orElse(null);
        if (displayed == null) {
            return null;
        }
        Verdict presents = pairs.difference(Figure.STUTTER).verdict();
        List<FigureChange> decided =
                screenFigures().filter(each -> isDecided(each.verdict())).toList();
        if (decided.isEmpty()) {
            return isDecided(presents) && displayed.verdict() == Verdict.EQUIVALENT
                    ? "The presents' stutter is " + presents + ", but the screen shows no difference: "
                            + change(displayed) + "."
                    : null;
        }
        List<Verdict> verdicts =
                decided.stream().map(FigureChange::verdict).distinct().toList();
        if (verdicts.equals(List.of(presents))) {
            return null;
        }
        return "On screen the candidate is "
                + (verdicts.size() == 1 ? verdicts.get(0) : "partly better and partly worse")
                + (isDecided(presents) ? ", though its presents are " + presents : ", which the presents do not show")
                + ": "
                + decided.stream().map(Headline::change).collect(Collectors.joining("; ")) + ".";
    }

    private String provisional() {
        List<String> sentences = new ArrayList<>(List.of("Provisional, from one run each."));
        figure("spikesPerMinute").ifPresent(spikes -> sentences.add(spikes(spikes)));
        screenFigures()
                .filter(each -> !each.inPercent() && Math.abs(each.change()) >= LEAST_TOLD_POINTS)
                .forEach(each -> sentences.add("Also, " + change(each) + "."));
        Difference average = pairs.difference(Figure.AVERAGE_FPS);
        if (average.baseline() != null && average.candidate() != null && average.changePercent() != null) {
            boolean isAlike =
                    Math.abs(average.changePercent()) <= pairs.method().tolerancePercent();
            sentences.add("The average went from " + brief(average.baseline()) + " to " + brief(average.candidate())
                    + " FPS" + (isAlike ? ", too little to matter." : "; only more runs can tell that from chance."));
        }
        return String.join(" ", sentences);
    }

    /** Were both rates the same, each spike would fall into a run with the odds of that run's length. */
    static boolean differBeyondChance(int before, double firstSeconds, int after, double secondSeconds) {
        BinomialDistribution chance =
                BinomialDistribution.of(before + after, secondSeconds / (firstSeconds + secondSeconds));
        return 2 * Math.min(chance.cumulativeProbability(after), chance.survivalProbability(after - 1)) <= MOST_CHANCE;
    }

    private String spikes(FigureChange rates) {
        RunCauses first = sides.baseline().get(0);
        RunCauses second = sides.candidate().get(0);
        int before = first.spikesFrom(EnumSet.allOf(Cause.class));
        int after = second.spikesFrom(EnumSet.allOf(Cause.class));
        boolean isReal = differBeyondChance(before, first.seconds(), after, second.seconds());
        String counts = (before == 0
                        ? "No spikes, then " + rate(rates.candidate()) + " a minute"
                        : rate(rates.baseline()) + " spikes a minute, then "
                                + (after == 0 ? "none" : rate(rates.candidate())))
                + (isReal ? ", which is more than chance." : ", which could be chance.");
        boolean didVanish = isReal
                && !first.isWatched()
                && rates.candidate() <= VANISHED_BELOW * rates.baseline()
                && 2 * first.spikesFrom(OF_A_FIRST_PLAY) > before;
        return counts
                + (didVanish
                        ? " If you only played the scene again, that points to shader compilation or loading."
                        : "");
    }

    private Stream<FigureChange> screenFigures() {
        return Stream.of(FigureChanges.DISPLAYED_STUTTER, FigureChanges.DROPPED, FigureChanges.UNEVEN)
                .flatMap(name -> figure(name).stream());
    }

    private Optional<FigureChange> figure(String name) {
        return figures.stream().filter(each -> each.figure().equals(name)).findFirst();
    }

    private static String rate(double perMinute) {
        return perMinute < 10 ? brief(perMinute) : whole(perMinute);
    }

    private static String change(FigureChange figure) {
        String percentages = " went from " + whole(figure.baseline()) + "% to " + whole(figure.candidate()) + "%";
        return switch (figure.figure()) {
            case FigureChanges.DROPPED -> "dropped frames" + percentages;
            case FigureChanges.UNEVEN -> "uneven seconds" + percentages;
            default ->
                "the slowest 1% of frames went from " + brief(figure.baseline()) + " to " + brief(figure.candidate())
                        + " FPS";
        };
    }

    private static boolean isDecided(Verdict verdict) {
        return verdict == Verdict.BETTER || verdict == Verdict.WORSE;
    }
}
