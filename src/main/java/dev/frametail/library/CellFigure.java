package dev.frametail.library;

import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a view shows of a cell beside its frame rates. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
enum CellFigure {
    POWER("power", "Power", "Watts of the graphics card", 0, false, Tab.Entry::powerW),
    EFFICIENCY(
            "efficiency",
            "Frames a joule",
            "Frames for each joule of the graphics card",
            3,
            true,
            Tab.Entry::framesPerJoule),
    COST("cost", "Cost per frame", "Price over average FPS", 2, false, Tab.Entry::costPerFrame);

    private final String key;
    private final String title;
    private final String unit;
    private final int decimals;
    private final boolean isMoreBetter;
    private final Function<Tab.Entry, @Nullable Double> value;

    CellFigure(
            String key,
            String title,
            String unit,
            int decimals,
            boolean isMoreBetter,
            Function<Tab.Entry, @Nullable Double> value) {
        this.key = key;
        this.title = title;
        this.unit = unit;
        this.decimals = decimals;
        this.isMoreBetter = isMoreBetter;
        this.value = value;
    }

    /** Those that some cell of the tab has. */
    static List<CellFigure> of(Tab tab) {
        return Stream.of(values())
                .filter(figure -> tab.cells().stream().anyMatch(cell -> figure.value.apply(cell) != null))
                .toList();
    }

    String key() {
        return key;
    }

    /** Its last row is over the scenes that count overall. */
    Block.Table matrix(Tab tab, String currency) {
        SuiteResult suite = tab.findings();
        List<List<Cell>> rows = new ArrayList<>();
        suite.scenes().forEach(scene -> rows.add(row(tab, scene, List.of(scene))));
        if (suite.overall().scenes().size() > 1) {
            rows.add(row(tab, "Overall", suite.overall().scenes()));
        }
        return new Block.Table(
                "matrix",
                title + (this == POWER ? ", W" : in(currency)),
                "lr",
                Stream.concat(Stream.of("Scene"), suite.configurations().stream())
                        .toList(),
                rows);
    }

    /** The same chart with this figure for its bars, over these scenes. A column that lacks it is named below them. */
    BarChart chart(BarChart ofRates, Tab tab, List<String> scenes, String currency) {
        List<BarChart.Entry> entries = new ArrayList<>();
        List<String> lacking = new ArrayList<>();
        for (BarChart.Entry column : ofRates.entries()) {
            Double mean = mean(tab, scenes, column.name());
            if (mean == null) {
                lacking.add(column.name());
            } else {
                entries.add(new BarChart.Entry(column.name(), List.of(new BarChart.Bar(mean, List.of()))));
            }
        }
        String basis = (scenes.size() > 1 ? ofRates.basis() : "Geometric mean of the runs.")
                + (lacking.isEmpty() ? "" : " Not known for " + Phrases.someOf(lacking) + ".");
        return new BarChart(
                ofRates.title(),
                ofRates.subject(),
                basis,
                new BarChart.Scale(unit + in(currency), List.of(title), decimals, isMoreBetter),
                entries);
    }

    private String in(String currency) {
        return this == COST && !currency.isEmpty() ? ", " + currency : "";
    }

    private List<Cell> row(Tab tab, String name, List<String> scenes) {
        Stream<Cell> cells = tab.findings().configurations().stream().map(column -> {
            Double mean = mean(tab, scenes, column);
            return mean == null
                    ? Cell.lacking("not known")
                    : Cell.of(String.format(Locale.ROOT, "%,." + decimals + "f", mean));
        });
        return Stream.concat(Stream.of(Cell.of(name)), cells).toList();
    }

    private @Nullable Double mean(Tab tab, List<String> scenes, String column) {
        return Tab.meanOf(scenes, scene -> tab.cell(scene, column).map(value).orElse(null));
    }
}
