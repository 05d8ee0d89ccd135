package dev.frametail.report.export;

import dev.frametail.report.chart.BarChart;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What charts are called as files, in a zip or in a folder. */
public final class ChartFiles {
    private ChartFiles() {}

    /** Each is named after its scene, as far as every system allows. */
    public static Map<String, BarChart> named(List<BarChart> charts) {
        EntryNames names = new EntryNames("");
        Map<String, BarChart> files = new LinkedHashMap<>();
        charts.forEach(
                chart -> files.put(names.claim(chart.subject().isEmpty() ? "chart" : chart.subject(), ".svg"), chart));
        return files;
    }
}
