package dev.frametail.report.chart;

import static dev.frametail.report.SyntheticStudy.findings;
import static dev.frametail.report.SyntheticStudy.frames;
import static dev.frametail.report.SyntheticStudy.fullGroup;
import static dev.frametail.report.SyntheticStudy.group;
import static dev.frametail.report.SyntheticStudy.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.analysis.Analysis;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PlotsTest {
    @Test
    void groupsShareTheirScalesAndTheCurvePassesThroughTheFigures() {
        Analysis findings = findings(fullGroup("High", 8), group("Short", run("a", frames(1, 700, 20))));

        List<Plots.Group> groups = Plots.of(findings).groups();

        Plots.Percentiles curve = groups.get(0).percentiles();
        assertThat(curve.percent())
                .startsWith(groups.get(1).percentiles().percent())
                .contains(0, 90, 99, 99.9);
        assertThat(groups.get(1).percentiles().percent()).contains(99).doesNotContain(99.9);
        assertThat(curve.ms()[Arrays.binarySearch(curve.percent(), 99)])
                .isCloseTo(findings.result().groups().get(0).pooled().trimmed().p99Ms(), within(1e-9));
        assertThat(groups.get(0).histogram().edgesMs())
                .isEqualTo(groups.get(1).histogram().edgesMs());
        assertThat(groups)
                .allSatisfy(group -> assertThat(
                                Arrays.stream(group.histogram().share()).sum())
                        .isCloseTo(1, within(1e-9)));
    }

    @Test
    void framesThatAreAllAlikeFillOneBinAndAnEmptyGroupHasNothingToDraw() {
        long[] alike = LongStream.generate(() -> 10_000_000).limit(500).toArray();

        List<Plots.Group> groups = Plots.of(findings(group("Capped", run("a", alike)), group("Empty")))
                .groups();

        assertThat(groups.get(0).histogram().share()).containsOnly(0, 1).containsOnlyOnce(1);
        assertThat(groups.get(1).percentiles().ms()).isEmpty();
    }
}
