package dev.frametail.library;

import dev.frametail.analysis.Phrases;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.project.Denial;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.Wording;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.document.Block;
import dev.frametail.report.document.Document;
import dev.frametail.report.export.RunSheet;
import dev.frametail.report.sections.SuiteSection;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A view, worked out, and its forms for a page, an article and a spreadsheet.
 *
 * @param publishedAt null unless it is frozen
 * @param notes what a reader must know of the runs that were chosen
 */
public record ViewResult(int revision, @Nullable Instant publishedAt, View view, List<String> notes, List<Tab> tabs) {
    private static final String RELATIVE = "relative";

    static ViewResult of(ViewStore.Stored stored, ViewRuns used) {
        List<Tab> tabs = Tab.allOf(stored.view(), used);
        return new ViewResult(
                stored.revision(),
                stored.frozen() == null ? null : stored.changedAt(),
                stored.view(),
                notesOn(stored.view(), used, tabs),
                tabs);
    }

    /** The first tab's tables. */
    public Document page() {
        return page(first());
    }

    /** One row of the first tab. */
    public Document page(String scene, String candidate) {
        return SuiteSection.scenePage(first().findings().resultOf(require(scene)), candidate);
    }

    /**
     * Of the first tab.
     *
     * @param scene null for all that count overall
     * @param figure {@code fps}, {@code relative}, {@code power}, {@code efficiency} or {@code cost}
     */
    public BarChart chart(@Nullable String scene, String figure) {
        return chart(first(), scene == null ? null : require(scene), figure);
    }

    /** Every tab, with its charts. */
    public Document report(ChartStyle style) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(Block.Paragraph.note(
                publishedAt == null
                        ? ""
                        : "Published on " + LocalDate.ofInstant(publishedAt, ZoneId.of(view.timeZone())) + "."));
        notes.forEach(note -> blocks.add(Block.Paragraph.notice(note)));
        for (Tab tab : tabs) {
            Stream<BarChart> overall = Stream.concat(
                            Stream.of("fps", RELATIVE),
                            CellFigure.of(tab).stream().map(CellFigure::key))
                    .filter(figure -> !tab.findings().overall().scenes().isEmpty())
                    .map(figure -> chart(tab, null, figure));
            blocks.add(Block.Section.Kind.PART.of(
                    "",
                    tab.name().isEmpty() ? "Results" : tab.name(),
                    pictures(overall, style),
                    Block.Section.of(
                            Stream.ofNullable(tab.history()).flatMap(history -> history.document().blocks().stream())),
                    Block.Section.of(page(tab).blocks().stream()),
                    pictures(tab.findings().scenes().stream().map(scene -> chart(tab, scene, "fps")), style)));
        }
        blocks.add(Block.Section.Kind.PART.of(
                "", "Method", Block.Section.Kind.CARD.of("", "", SuiteSection.method(view.method()))));
        return new Document(view.title().isBlank() ? "View" : view.title(), blocks);
    }

    /** A suite's columns, and after them the tab and what else is known of each run's cell. */
    public RunSheet sheet() {
        RunSheet all = RunSheet.EMPTY.with(
                List.of("tab", "testedOn", "cellPowerW", "cellFramesPerJoule", "cellCostPerFrame"), List.of());
        List<List<String>> rows = new ArrayList<>();
        for (Tab tab : tabs) {
            List<List<?>> more = new ArrayList<>();
            tab.cells()
                    .forEach(cell -> more.addAll(Collections.nCopies(
                            cell.runs().size(),
                            Arrays.asList(
                                    tab.name(),
                                    cell.testedOn(),
                                    cell.powerW(),
                                    cell.framesPerJoule(),
                                    cell.costPerFrame()))));
            rows.addAll(RunSheet.of(tab.findings()).with(List.of(), more).rows());
        }
        return new RunSheet(all.columns(), rows);
    }

    private static List<String> notesOn(View view, ViewRuns used, List<Tab> tabs) {
        List<String> notes = new ArrayList<>();
        if (view.unverified()) {
            notes.add("These runs were sent with a key that is public in an app, so anyone could have made them up.");
        }
        if (used.unread() > 0) {
            notes.add("Left out, as too long for the server's memory: " + Wording.counted(used.unread(), "run") + ".");
        }
        if (!view.leftOutRuns().isEmpty()) {
            notes.add("Left out by an editor: "
                    + Wording.counted(view.leftOutRuns().size(), "run") + ".");
        }
        view.scenes()
                .forEach((row, scene) -> notes.add(row + " counts from " + Phrases.plain(scene.startSeconds()) + " s"
                        + (scene.endSeconds() == null ? "" : " to " + Phrases.plain(scene.endSeconds()) + " s")
                        + " of each log, less the warm-up."));
        for (Tab tab : tabs) {
            if (!view.baseline().isEmpty() && !tab.findings().baseline().equals(view.baseline())) {
                notes.add("The baseline, " + view.baseline() + ", has no runs"
                        + (tab.name().isEmpty() ? "" : " at " + tab.name()) + ", so changes are against "
                        + tab.findings().baseline() + ".");
            }
        }
        List<String> sensors = tabs.stream()
                .flatMap(tab -> tab.cells().stream())
                .flatMap(cell -> cell.powerSensors().stream())
                .distinct()
                .toList();
        if (sensors.size() > 1) {
            notes.add("Power comes from different sensors, which may measure the chip or the whole card: "
                    + Phrases.someOf(sensors) + ".");
        }
        return notes;
    }

    private Document page(Tab tab) {
        return SuiteSection.page(
                tab.findings(),
                (row, column) -> tab.cell(row, column).map(Tab.Entry::testedOn).orElse(""),
                CellFigure.of(tab).stream()
                        .map(figure -> figure.matrix(tab, view.currency()))
                        .toList());
    }

    private BarChart chart(Tab tab, @Nullable String scene, String figure) {
        SuiteResult suite = tab.findings();
        BarChart chart = scene == null ? BarChart.overall(suite) : BarChart.ofScene(suite, scene);
        BarChart rates = scene == null || tab.name().isEmpty()
                ? chart
                : new BarChart(chart.title(), scene + ", " + tab.name(), chart.basis(), chart.scale(), chart.entries());
        if (rates.entries().isEmpty()) {
            throw missing("No row counts overall.");
        }
        return switch (figure) {
            case "fps" -> rates;
            case RELATIVE ->
                rates.relativeTo(rates.entries().stream()
                        .filter(entry -> entry.name().equals(suite.baseline()))
                        .findFirst()
                        .orElse(rates.entries().get(0)));
            default ->
                Stream.of(CellFigure.values())
                        .filter(known -> known.key().equals(figure))
                        .findFirst()
                        .orElseThrow(() ->
                                BadInputException.invalid("'figure' must be fps, relative, power, efficiency or cost."))
                        .chart(rates, tab, scene == null ? suite.overall().scenes() : List.of(scene), view.currency());
        };
    }

    private static Block pictures(Stream<BarChart> charts, ChartStyle style) {
        return Block.Section.of(
                charts.map(chart -> Block.Section.Kind.CARD.of("flush", "", new Block.Picture(chart.html(style)))));
    }

    private Tab first() {
        return tabs.stream().findFirst().orElseThrow(() -> missing("The view has no runs there."));
    }

    private String require(String scene) {
        if (!first().findings().scenes().contains(scene)) {
            throw missing("The view has no such row.");
        }
        return scene;
    }

    private static Denial missing(String message) {
        return new Denial(Denial.Reason.HIDDEN, message);
    }
}
