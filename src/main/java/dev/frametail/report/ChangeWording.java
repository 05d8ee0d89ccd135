package dev.frametail.report;

import dev.frametail.analysis.Difference;
import dev.frametail.analysis.change.Changes;
import dev.frametail.analysis.change.FigureChange;
import dev.frametail.analysis.change.NewSpike;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Spike;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How {@link Changes} are put into words, so that a terminal and a report say the same. */
public final class ChangeWording {
    private static final int MOST_NEW_SPIKES = 3;

    private ChangeWording() {}

    public static String value(double figure) {
        return figure == 0 ? "0" : Wording.number(figure);
    }

    /** The change with its 95% interval: "+4.0 (+1.2 to +6.8)", or the same in percent. */
    public static String change(FigureChange figure) {
        double[] interval = figure.interval();
        return signed(figure, figure.change())
                + (interval == null
                        ? ""
                        : " (" + signed(figure, interval[0]) + " to " + signed(figure, interval[1]) + ")");
    }

    public static String verdict(FigureChange figure) {
        return Wording.verdict(new Difference(
                figure.baseline(),
                figure.candidate(),
                figure.change(),
                figure.interval(),
                figure.verdict(),
                figure.runsToSettle(),
                figure.withheld()));
    }

    /** The limit, the new spikes that recur, and the notes. */
    public static List<String> sentences(Changes changes) {
        return Stream.of(
                        Stream.ofNullable(changes.limit()).map(limit -> limit.message()),
                        changes.newSpikes().stream()
                                .filter(NewSpike::recurs)
                                .limit(MOST_NEW_SPIKES)
                                .map(ChangeWording::newSpike),
                        changes.notes().stream())
                .flatMap(sentences -> sentences)
                .toList();
    }

    public static String newSpike(NewSpike found) {
        Spike spike = found.spike();
        return String.format(
                Locale.ROOT,
                "A new spike in %d of %d runs, at worst %,.0f ms at %,.1f s of %s.%s",
                found.inRuns(),
                found.ofRuns(),
                spike.ms(),
                spike.atSeconds(),
                found.run(),
                spike.cause() == Cause.UNKNOWN ? "" : " " + spike.evidence().text());
    }

    private static String signed(FigureChange figure, double value) {
        return figure.inPercent() ? Wording.percent(value) : String.format(Locale.ROOT, "%+.2f", value);
    }
}
