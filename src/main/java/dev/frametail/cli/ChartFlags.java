package dev.frametail.cli;

import dev.frametail.recording.BadInputException;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.export.ChartFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that write bar charts for an article. */
final class ChartFlags {
    @Option(
            names = "--charts",
            paramLabel = "FOLDER",
            description = "Write bar charts of the average and the 1%% lows there, as SVG, under --title.")
    private @Nullable Path folder;

    @Option(names = "--subtitle", paramLabel = "TEXT", description = "The charts' second line.")
    private String subtitle = "";

    @Option(names = "--highlight", paramLabel = "NAME", description = "The entry that stands out in the charts.")
    private String highlight = "";

    @Option(names = "--theme", paramLabel = "THEME", description = "Of the charts: light (default) or dark.")
    private String theme = "light";

    @Option(names = "--chart-width", paramLabel = "PIXELS", description = "Default: 960.")
    private int widthPixels = ChartStyle.DEFAULT.widthPixels();

    /** @param entries the names that may be highlighted */
    ChartStyle style(List<String> entries) {
        if (!highlight.isEmpty() && !entries.contains(highlight)) {
            throw BadInputException.invalid(
                    "there is no '" + highlight + "' to highlight; there are " + String.join(", ", entries));
        }
        return new ChartStyle("", subtitle, highlight, ChartStyle.isDark(theme), widthPixels);
    }

    void write(Supplier<List<BarChart>> charts, ChartStyle style) {
        if (folder == null) {
            return;
        }
        try {
            Files.createDirectories(folder);
            for (Map.Entry<String, BarChart> file :
                    ChartFiles.named(charts.get()).entrySet()) {
                String svg = file.getValue().svg(style);
                ReportFile.replace(folder.resolve(file.getKey()), partial -> Files.writeString(partial, svg));
            }
        } catch (IOException e) {
            throw BadInputException.invalid(folder + ": the charts cannot be written: " + FileErrors.describe(e));
        }
    }
}
