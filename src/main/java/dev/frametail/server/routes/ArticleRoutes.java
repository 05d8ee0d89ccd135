package dev.frametail.server.routes;

import dev.frametail.analysis.SuiteResult;
import dev.frametail.lab.Lab;
import dev.frametail.project.Thing;
import dev.frametail.report.chart.BarChart;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.export.RunSheet;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** What goes from a study or a suite into an article: its bar chart, and its runs as a table. */
public final class ArticleRoutes {
    private final Lab lab;

    public ArticleRoutes(Lab lab) {
        this.lab = lab;
    }

    public void mount(Router router) {
        router.get("/api/v1/studies/:id/chart.svg").handler(request -> {
            ChartStyle style = styleOf(request);
            sendChart(
                    request,
                    lab.studies()
                            .read(
                                    StudyRoutes.thingOf(request),
                                    study -> BarChart.of(study.result()).svg(style)));
        });
        router.get("/api/v1/suites/:id/chart.svg").handler(request -> {
            ChartStyle style = styleOf(request);
            Optional<String> scene = new Query(request).get("scene", "text", Function.identity());
            sendChart(
                    request,
                    lab.studies()
                            .readSuite(
                                    StudyRoutes.thingOf(request),
                                    suite -> chartOf(suite, scene).svg(style)));
        });
        mountSheet(
                router, "/api/v1/studies/:id", thing -> lab.studies().read(thing, study -> RunSheet.of(study.grid())));
        mountSheet(router, "/api/v1/suites/:id", thing -> lab.studies().readSuite(thing, RunSheet::of));
    }

    static ChartStyle styleOf(RoutingContext request) {
        Query query = new Query(request);
        String widths = "a whole number from " + ChartStyle.LEAST_WIDTH + " to " + ChartStyle.MOST_WIDTH;
        ChartStyle style = new ChartStyle(
                text(query, "title"),
                text(query, "subtitle"),
                text(query, "highlight"),
                query.get("theme", "light or dark", ChartStyle::isDark).orElse(false),
                ChartStyle.DEFAULT.widthPixels());
        return query.get("width", widths, pixels -> style.withWidth(Integer.parseInt(pixels)))
                .orElse(style);
    }

    private void mountSheet(Router router, String path, Function<Thing, Future<RunSheet>> sheetOf) {
        router.get(path + "/runs.json")
                .handler(request -> Json.respond(request, 200, sheetOf.apply(StudyRoutes.thingOf(request))));
        router.get(path + "/runs.csv")
                .handler(request -> StudyRoutes.send(
                        lab,
                        request,
                        "csv",
                        "text/csv; charset=utf-8",
                        (id, file) -> sheetOf.apply(StudyRoutes.thingOf(request))
                                .compose(sheet -> request.vertx()
                                        .executeBlocking(
                                                () -> write(sheet, new Query(request).flag("excel"), file), false))));
    }

    /** Excel reads a CSV as UTF-8 only after a byte order mark. */
    static Path write(RunSheet sheet, boolean isForExcel, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(isForExcel ? "\uFEFF" : "");
            sheet.writeCsv(out);
        }
        return file;
    }

    /** A table's name stands for its overall chart. */
    private static BarChart chartOf(SuiteResult suite, Optional<String> scene) {
        String name = scene.orElse("");
        if (suite.scenes().contains(name)) {
            return BarChart.ofScene(suite, name);
        }
        return suite.byTable().stream()
                .filter(table ->
                        table.table().equals(name) && !table.overall().scenes().isEmpty())
                .findFirst()
                .map(BarChart::overall)
                .orElseThrow(() -> new Problem(
                        404, scene.isEmpty() ? "No scene counts overall." : "The suite has no such scene."));
    }

    static void sendChart(RoutingContext request, Future<String> svg) {
        svg.onSuccess(text -> ClientLimits.of(request)
                        .countUntilWritten(
                                request.response()
                                        .putHeader(HttpHeaders.CONTENT_TYPE, "image/svg+xml; charset=utf-8")
                                        .end(text),
                                text.length()))
                .onFailure(request::fail);
    }

    private static String text(Query query, String name) {
        return query.get(name, "text", Function.identity()).orElse("");
    }
}
