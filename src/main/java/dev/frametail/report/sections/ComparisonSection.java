package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.analysis.Phrases.percent;
import static dev.frametail.analysis.Phrases.plain;
import static dev.frametail.report.document.Block.Section.Kind.ASIDE;
import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.DETAIL;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;
import static dev.frametail.report.document.Span.Kind.NOTE;
import static dev.frametail.report.document.Span.Kind.PLAIN;
import static dev.frametail.report.document.Span.Kind.STRONG;

import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.Verdict;
import dev.frametail.analysis.change.Changes;
import dev.frametail.analysis.change.CulpritChange;
import dev.frametail.analysis.change.FigureChange;
import dev.frametail.analysis.change.FindingChange;
import dev.frametail.analysis.change.LimitChange;
import dev.frametail.analysis.change.NewSpike;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Spike;
import dev.frametail.report.Measure;
import dev.frametail.report.Wording;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Cards;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import dev.frametail.report.document.Span;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One group against another: the verdicts, what casts doubt on them, and what changed besides the frame rate. */
public final class ComparisonSection {
    private static final int MOST_NEW_SPIKES = 3;

    private ComparisonSection() {}

    public static Block of(Comparison comparison, Method method) {
        return of(comparison, method, Block.NONE);
    }

    /** The plots stand right under the answer. */
    static Block of(Comparison comparison, Method method, Block plots) {
        Low low = method.low();
        return new Section(
                CARD,
                "comparison",
                List.of(PLAIN.of(comparison.candidate()), NOTE.of(" against "), PLAIN.of(comparison.baseline())),
                List.of(
                        headline(comparison),
                        plots,
                        cards(comparison, method),
                        doubts(comparison),
                        DETAIL.of(
                                "",
                                "Every figure, and how it is judged",
                                table(comparison, Measure.all(low)),
                                Paragraph.note(judging(method))),
                        changes(comparison)));
    }

    /** What the verdicts alone would hide: the screen's side, and faults that came or went. */
    static Block headline(Comparison comparison) {
        List<String> remarks = remarks(comparison);
        return isProvisional(comparison)
                ? new Paragraph("summary provisional", sentences(comparison))
                : Section.of(remarks.stream().map(Paragraph::notice));
    }

    static List<Span> sentences(Comparison comparison) {
        return remarks(comparison).stream()
                .flatMap(remark -> Stream.of(remark.split("(?<=\\.) ")))
                .map(sentence -> PLAIN.of(sentence + " "))
                .toList();
    }

    private static List<String> remarks(Comparison comparison) {
        Changes changes = comparison.changes();
        return changes == null
                ? List.of()
                : Stream.of(
                                Stream.ofNullable(changes.headline()),
                                changes.culprits().stream().map(CulpritChange::message),
                                changes.findings().stream().map(FindingChange::message))
                        .flatMap(each -> each)
                        .toList();
    }

    static String judging(Method method) {
        return "Each trimmed run counts once. A side's figure is the geometric mean of its runs, and Welch's t gives the"
                + " change's interval. A change within " + plain(method.tolerancePercent()) + "% does not count.";
    }

    static Block table(Comparison comparison, List<Measure> measures) {
        return table(
                "",
                List.of("Figure", comparison.baseline(), comparison.candidate()),
                measures.stream().map(measure -> row(Cell.of(measure.label()), comparison.of(measure.figure()))));
    }

    /** Every table of verdicts. Its first headings are those of the rows' names and of the two sides. */
    static Block table(String caption, List<String> sides, Stream<List<Cell>> rows) {
        List<List<Cell>> all = rows.toList();
        String tooFew = Phrases.outcome(new Difference(null, null, 0.0, null, Verdict.TOO_FEW_RUNS, null, null));
        boolean hasVerdicts =
                all.stream().anyMatch(row -> !row.get(row.size() - 1).text().equals(tooFew));
        List<String> headings = Stream.concat(
                        sides.stream(),
                        hasVerdicts ? Stream.of("Change (95% interval)", "Verdict") : Stream.of("Change"))
                .toList();
        return new Table(
                "verdicts",
                caption,
                "lrrrl",
                headings,
                all.stream().map(row -> row.subList(0, headings.size())).toList());
    }

    static List<Cell> row(Cell name, Difference difference) {
        return row(name, difference, Phrases.change(difference));
    }

    private static List<Cell> row(Cell name, Difference difference, String change) {
        return List.of(
                name,
                Cell.of(value(difference.baseline())),
                Cell.of(value(difference.candidate())),
                Cell.of(change),
                Cell.of(Phrases.outcome(difference), hint(difference)).toned(difference.verdict()));
    }

    private static List<Cell> row(FigureChange figure) {
        DoubleFunction<String> signed =
                figure.inPercent() ? Phrases::percent : value -> String.format(Locale.ROOT, "%+.2f", value);
        double[] interval = figure.interval();
        return row(
                Cell.of(figure.label()),
                new Difference(
                        figure.baseline(),
                        figure.candidate(),
                        figure.change(),
                        interval,
                        figure.verdict(),
                        figure.runsToSettle(),
                        figure.withheld()),
                signed.apply(figure.change())
                        + (interval == null
                                ? ""
                                : " (" + signed.apply(interval[0]) + " to " + signed.apply(interval[1]) + ")"));
    }

    /** That runs are lacking holds for every figure, so {@link #doubts} says it once. */
    private static String hint(Difference difference) {
        return difference.verdict() == Verdict.TOO_FEW_RUNS ? "" : Phrases.hint(difference);
    }

    private static String value(@Nullable Double figure) {
        return figure == null ? "-" : figure == 0 ? "0" : number(figure);
    }

    /** What must be read with the verdicts. */
    static Block doubts(Comparison comparison) {
        Difference stutter = comparison.stutter();

        Stream<Paragraph> hidden = Stream.of(new Paragraph(
                        "notice hidden-stutter",
                        STRONG.of("Stutter is worse"),
                        PLAIN.of(", though only the mean of the slowest frames shows it: it changes by "
                                + Phrases.change(stutter) + ".")))
                .filter(notice -> comparison.hidesStutter());
        return Section.of(
                Section.of(Stream.concat(comparison.warnings().stream().map(WarningsSection::notice), hidden)),
                Paragraph.note(lacksRuns(comparison) ? "A verdict takes two runs a side." : ""));
    }

    private static boolean lacksRuns(Comparison comparison) {
        Difference average = comparison.of(Figure.AVERAGE_FPS);
        return average.verdict() == Verdict.TOO_FEW_RUNS && average.changePercent() != null;
    }

    /** Whether the headline is the whole answer, as it is for one run against one. */
    static boolean isProvisional(Comparison comparison) {
        return lacksRuns(comparison)
                && comparison.changes() != null
                && comparison.changes().headline() != null;
    }

    static String values(Difference difference) {
        return value(difference.baseline()) + " → " + value(difference.candidate());
    }

    private static Block cards(Comparison comparison, Method method) {
        return new Cards(Measure.headline(method.low()).stream()
                .map(measure -> card(measure, comparison.of(measure.figure()), method.tolerancePercent()))
                .toList());
    }

    private static Cards.Card card(Measure measure, Difference difference, double tolerance) {
        double[] ends = difference.interval();
        Double change = difference.changePercent();
        String hint = switch (difference.verdict()) {
            case BETTER, WORSE -> "the difference is real";
            case EQUIVALENT -> "no difference that matters";
            case INCONCLUSIVE, TOO_FEW_RUNS -> hint(difference);
        };
        return new Cards.Card(
                measure.figure().toString(),
                measure.name(),
                values(difference) + " FPS",
                difference.verdict().toString(),
                difference.verdict() == Verdict.TOO_FEW_RUNS && change != null
                        ? ""
                        : capitalized(Phrases.outcome(difference)),
                change == null ? "" : percent(change),
                ends == null || change == null ? null : interval(ends[0], change, ends[1], tolerance),
                Wording.printable((ends == null
                                ? ""
                                : "The 95% interval is " + percent(ends[0]) + " to " + percent(ends[1]) + ". ")
                        + (hint.isEmpty() ? "" : capitalized(hint) + ".")));
    }

    /** On a scale of its own: the lows' intervals are often ten times the average's. */
    private static Cards.Interval interval(double low, double change, double high, double tolerance) {
        double reach = 1.15 * Math.max(Math.max(1, 2 * tolerance), Math.max(-low, high));
        DoubleUnaryOperator length = value -> Math.round(500 * value / reach) / 10.0;
        return new Cards.Interval(
                50 + length.applyAsDouble(low),
                50 + length.applyAsDouble(change),
                50 + length.applyAsDouble(high),
                length.applyAsDouble(tolerance),
                "±" + plain(tolerance) + "%");
    }

    static String capitalized(String words) {
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    private static Block changes(Comparison comparison) {
        Changes changes = comparison.changes();
        if (changes == null) {
            return Block.NONE;
        }
        Stream<String> sentences = Stream.of(
                        Stream.ofNullable(changes.limit()).map(LimitChange::message),
                        changes.newSpikes().stream()
                                .filter(NewSpike::recurs)
                                .limit(MOST_NEW_SPIKES)
                                .map(ComparisonSection::newSpike),
                        changes.notes().stream())
                .flatMap(each -> each);
        return (isProvisional(comparison) ? ASIDE : GROUP)
                .of(
                        "changes",
                        "Besides the frame rate",
                        table(
                                "",
                                List.of("Figure", comparison.baseline(), comparison.candidate()),
                                changes.figures().stream()
                                        .filter(figure -> figure.baseline() != 0 || figure.candidate() != 0)
                                        .map(ComparisonSection::row)),
                        Bullets.of(sentences));
    }

    static String newSpike(NewSpike found) {
        Spike spike = found.spike();
        return String.format(
                Locale.ROOT,
                "A new spike in %d of %d runs, at worst %,.0f ms at %,.1f s of %s. %s%s",
                found.inRuns(),
                found.ofRuns(),
                spike.ms(),
                spike.atSeconds(),
                found.run(),
                spike.key().name(),
                spike.cause() == Cause.UNKNOWN ? "." : ": " + spike.evidence().text());
    }
}
