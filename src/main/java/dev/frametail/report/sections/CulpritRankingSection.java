package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.report.Wording.count;
import static dev.frametail.report.Wording.counted;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;

import dev.frametail.analysis.CulpritRanking;
import dev.frametail.analysis.CulpritRanking.Culprit;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Block.Section;
import dev.frametail.report.document.Block.Table;
import dev.frametail.report.document.Cell;
import java.util.List;

/** What costs many runs the most time, and what of that is new. */
public final class CulpritRankingSection {
    private static final int MOST_ANNOUNCED = 3;

    private CulpritRankingSection() {}

    /** The releases, oldest first, of each of which at most so many runs were read. */
    public static Block of(CulpritRanking ranking, List<String> releases, int mostRuns) {
        if (ranking.culprits().isEmpty()) {
            return Section.of();
        }
        return GROUP.of(
                "culprits",
                "Culprits",
                Section.of(ranking.culprits().stream()
                        .filter(Culprit::isNew)
                        .limit(MOST_ANNOUNCED)
                        .map(each -> Paragraph.notice("New in " + each.firstSeen() + ": " + each.culprit()
                                + ", which cost " + number(each.lostMs() / 1000) + " s in "
                                + counted(each.runs(), "run") + "."))),
                new Table(
                        "culprit-ranking",
                        "By the time that they cost",
                        "lr",
                        List.of("Culprit", "Lost, s", "Runs", "Spikes", "Longest, ms"),
                        ranking.culprits().stream()
                                .map(each -> row(each, releases))
                                .toList()),
                Paragraph.note("From " + counted(ranking.runs(), "run") + " that can name a culprit, among the newest "
                        + mostRuns + (releases.isEmpty() ? "." : " of each of " + String.join(", ", releases) + ".")
                        + (ranking.others() == 0 ? "" : " Not shown: " + count(ranking.others()) + " more.")));
    }

    private static List<Cell> row(Culprit each, List<String> releases) {
        boolean isOld = releases.isEmpty() || releases.get(0).equals(each.firstSeen());
        String since = isOld ? "" : (each.isNew() ? ", new in " : ", first seen in ") + each.firstSeen();
        return List.of(
                Cell.of(each.culprit(), each.cause().label() + since),
                Cell.of(number(each.lostMs() / 1000)),
                Cell.of(count(each.runs())),
                Cell.of(count(each.spikes())),
                Cell.of(number(each.longestMs())));
    }
}
