package dev.frametail.report.sections;

import static dev.frametail.report.SyntheticStudy.findings;
import static dev.frametail.report.SyntheticStudy.frames;
import static dev.frametail.report.SyntheticStudy.fullGroup;
import static dev.frametail.report.SyntheticStudy.group;
import static dev.frametail.report.SyntheticStudy.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.report.render.HtmlRenderer;
import dev.frametail.testing.Recordings;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReportsTest {
    @Test
    void theVerdictComesFirstAndEveryPartFollowsWithoutScriptOrNetwork() throws IOException {
        String html = html(findings(fullGroup("High", 8), fullGroup("Ultra", 9)));

        List<String> parts = List.of(
                "Is the difference real?",
                ">worse<",
                "Average and lows",
                "Percentiles",
                "Histogram",
                "Frame times of High-1.csv",
                "class=\"outlier\"",
                "Read as plain",
                "MangoHud 0.8",
                "This validation run bears out its group",
                ">missing<",
                "Synthetic GPU");
        assertThat(parts.stream().map(html::indexOf).toList())
                .doesNotContain(-1)
                .isSorted();
        assertThat(html)
                .contains("99th percentile of frame times")
                .doesNotContain("<script", "src=\"", "http:", "https:", "url(", "@import");
    }

    @Test
    void aFigureThatLacksFramesSaysHowMany() throws IOException {
        long[] nanos = LongStream.generate(() -> 10_000_000).limit(612).toArray();

        assertThat(html(findings(group("Short", run("a", nanos)))))
                .contains("needs 1,000 frames, has 412")
                .doesNotContain("Is the difference real?");
    }

    @Test
    void whatUsersAndLogsSayStaysText() throws IOException {
        String name = "\"><em>{{title}}</em>";
        Recording recording = Recordings.of(
                name,
                "plain",
                frames(1, 2000, 8),
                0,
                null,
                new Recording.Reading(name, "ms", name, List.of(name)),
                Map.of(name, name),
                List.of(new Warning(Warning.Code.DAMAGED, name)));
        Study.Group group = group(name, new Study.Run(recording, Scene.WHOLE, false, Map.of()));

        String html = html(
                Analysis.of(new Study(name, Method.DEFAULT, Map.of(), List.of(group, group)), Analysis.Depth.CAUSES));

        assertThat(html).contains("&quot;&gt;&lt;em&gt;{{title}}").doesNotContain("<em>");
    }

    @Test
    void studiesWithNextToNothingInThemStillGiveAPage() throws IOException {
        Study.Group oneFrame = group("One frame", run("a", new long[] {2_000_000_000, 1}));
        Study.Group allWarmUp = group("All warm-up", run("b", frames(1, 10, 8)));

        for (Analysis findings :
                List.of(findings(), findings(group("Empty"), allWarmUp), findings(oneFrame, allWarmUp))) {
            assertThat(html(findings)).endsWith("</html>\n").doesNotContain("NaN", "Infinity", "null");
        }
    }

    @Test
    void aLimitThatDropsCausesOrTheirMarksIsNamed() throws IOException {
        long[] nanos = LongStream.range(0, 30_000)
                .map(frame -> frame % 50 == 49 ? 100_000_000 : 10_000_000)
                .toArray();
        Recording plain = run("a", nanos).recording();
        List<Mark> scripts = IntStream.range(0, Mark.MOST_OF_A_KIND)
                .mapToObj(i -> new Mark(50 * i + 49, "tick", 100.0))
                .toList();
        Recording marked =
                new Recording("a", "plain", plain.frames(), List.of(), scripts, plain.reading(), Map.of(), List.of());

        assertThat(html(findings(group("A", new Study.Run(marked, Scene.WHOLE, false, Map.of())))))
                .contains("keeps the scripts of 500 long frames", "The 10 longest of 600 spikes")
                .containsPattern("room to mark \\d+ of 600 spikes");
        assertThat(html(findings(group("A", run("a", nanos))))).doesNotContain("keeps the scripts");
    }

    private static String html(Analysis findings) throws IOException {
        StringWriter html = new StringWriter();
        HtmlRenderer.write(Reports.study(findings), html);
        return html.toString();
    }
}
