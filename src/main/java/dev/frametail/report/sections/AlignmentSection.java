package dev.frametail.report.sections;

import static dev.frametail.analysis.Phrases.number;
import static dev.frametail.report.document.Block.Section.Kind.CARD;
import static dev.frametail.report.document.Block.Section.Kind.GROUP;

import dev.frametail.analysis.Alignment;
import dev.frametail.analysis.Low;
import dev.frametail.report.document.Block.Bullets;
import dev.frametail.report.document.Block.Paragraph;
import dev.frametail.report.document.Document;
import java.util.List;
import java.util.Locale;

/** How two tools' logs of one run line up. */
public final class AlignmentSection {
    private static final int MISMATCHES_LISTED = 10;

    private AlignmentSection() {}

    public static Document of(Alignment alignment, String heading, Low low) {
        String offset = String.format(
                Locale.ROOT,
                "The second log begins %.4f s %s the first. They overlap for %s s, and their patterns match to %.2f out of 1.",
                Math.abs(alignment.offsetSeconds()),
                alignment.offsetSeconds() < 0 ? "before" : "after",
                number(alignment.overlapSeconds()),
                alignment.match());
        String doubt =
                "Do not trust this offset: the logs may be of different runs, or the frame times are too even to tell.";
        return Document.of(CARD.of(
                "",
                heading,
                GROUP.of("offset", "", Paragraph.of(offset), Paragraph.notice(alignment.trustworthy() ? "" : doubt)),
                GROUP.of(
                        "counts",
                        "",
                        RunSection.sideBySide(
                                "", List.of("First", "Second"), List.of(alignment.first(), alignment.second()), low),
                        Paragraph.note(
                                alignment.mismatches().isEmpty()
                                        ? "Both tools count the same frames in every second of the overlap."
                                        : "Seconds in which the tools count different frames: "
                                                + alignment.mismatches().size() + "."),
                        Bullets.of(alignment.mismatches().stream()
                                .limit(MISMATCHES_LISTED)
                                .map(one -> "At " + one.second() + " s: " + one.firstFrames() + " against "
                                        + one.secondFrames())))));
    }
}
