package dev.frametail.report.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.analysis.Low;
import dev.frametail.report.Measure;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class BarChartTest {
    @Test
    void entriesAreSortedAndBarsStartAtZero() {
        BarChart chart = chart(entry("none", null), entry("slow", 50.0), entry("fast", 200.0));
        List<BarChartLayout.Box> bars = BarChartLayout.of(chart, ChartStyle.DEFAULT).boxes().stream()
                .filter(box -> box.fill().name().equals("bar0"))
                .skip(1)
                .toList();

        assertThat(chart.entries()).extracting(BarChart.Entry::name).containsExactly("fast", "slow", "none");
        assertThat(bars.get(0).width() / bars.get(1).width()).isCloseTo(4, within(0.01));
        assertThat(chart.svg(ChartStyle.DEFAULT)).contains(">200.0<", ">too few frames<");
    }

    @Test
    void twentyLongNamesNeitherCollideNorLeaveTheChart() {
        BarChart chart = chart(IntStream.range(0, 20)
                .mapToObj(i -> entry("Graphics card with a name that is " + "very ".repeat(i) + "long", 60.0 + i))
                .toArray(BarChart.Entry[]::new));
        for (int width : new int[] {280, 960}) {
            BarChartLayout.Drawing drawing = BarChartLayout.of(chart, ChartStyle.DEFAULT.withWidth(width));
            for (BarChartLayout.Label label : drawing.labels()) {
                assertThat(left(label)).isNotNegative();
                assertThat(right(label)).isLessThanOrEqualTo(width);
                assertThat(drawing.labels())
                        .filteredOn(other -> Math.abs(other.y() - label.y()) < label.size()
                                && left(other) < right(label)
                                && left(label) < right(other))
                        .containsExactly(label);
            }
        }
    }

    @Test
    void aUsersTextStaysTextInAWellFormedDocument() throws Exception {
        String name = "<script>&\"";
        String svg = chart(entry(name, 60.0)).svg(new ChartStyle("A \u0001<b>", "1440p & Ultra", name, true, 960));

        Document document =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));

        assertThat(document.getElementsByTagName("script").getLength()).isZero();
        assertThat(document.getDocumentElement().getTextContent()).contains(name, "<b>: Doom", "1440p & Ultra");
        assertThat(svg).contains("class=\"highlight0\"", "#121c1f");
    }

    private static double left(BarChartLayout.Label label) {
        return label.x() - (label.endsAtX() ? TextLines.width(label.text(), label.size()) : 0);
    }

    private static double right(BarChartLayout.Label label) {
        return left(label) + TextLines.width(label.text(), label.size());
    }

    private static BarChart chart(BarChart.Entry... entries) {
        return new BarChart("", "Doom", "", Measure.headline(Low.PERCENTILE).subList(0, 2), List.of(entries));
    }

    private static BarChart.Entry entry(String name, @Nullable Double fps) {
        return new BarChart.Entry(name, List.of(new BarChart.Bar(fps, List.of()), new BarChart.Bar(fps, List.of())));
    }
}
