package dev.frametail.report.text;

import static dev.frametail.report.Wording.number;

import dev.frametail.analysis.Alignment;
import dev.frametail.analysis.Method;
import java.util.List;
import java.util.Locale;

/** Lays out how two tools' logs of one run line up. */
public final class AlignmentText {
    private static final int MISMATCHES_LISTED = 10;

    private AlignmentText() {}

    public static void write(Alignment alignment, String first, String second, Method method, Page page) {
        page.heading(second + " against " + first);
        page.paragraph(String.format(
                Locale.ROOT,
                "The second log begins %.4f s %s the first. They overlap for %s s, and their patterns match to %.2f out of 1.",
                Math.abs(alignment.offsetSeconds()),
                alignment.offsetSeconds() < 0 ? "before" : "after",
                number(alignment.overlapSeconds()),
                alignment.match()));
        if (!alignment.trustworthy()) {
            page.paragraph(
                    "Do not trust this offset: the logs may be of different runs, or the frame times are too even to tell.");
        }
        page.table(
                "lrr",
                FindingsText.sideBySide(
                        List.of("first", "second"), List.of(alignment.first(), alignment.second()), method));
        page.paragraph(
                alignment.mismatches().isEmpty()
                        ? "Both tools count the same frames in every second of the overlap."
                        : "Seconds in which the tools count different frames: "
                                + alignment.mismatches().size() + ".");
        page.list(alignment.mismatches().stream()
                .limit(MISMATCHES_LISTED)
                .map(one -> "At " + one.second() + " s: " + one.firstFrames() + " against " + one.secondFrames())
                .toList());
    }
}
