package dev.frametail.server.routes;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.frametail.lab.Lab;
import dev.frametail.library.Library;
import dev.frametail.library.View;
import dev.frametail.library.ViewResult;
import dev.frametail.project.Audit;
import dev.frametail.project.Thing;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.render.HtmlRenderer;
import dev.frametail.server.access.Access;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.Writer;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A project's views: making, changing and publishing them, and their findings in each form. */
public record ViewRoutes(Library library, Lab lab, JsonBody body) {
    private static final String ALL = "/api/v1/projects/:project/views";
    private static final String ONE = "/api/v1/views/:id";

    /** {@code id} is the one that it was asked for by. Whoever follows a share link is not told the project. */
    record Answer(
            UUID id,
            @Nullable String project,
            boolean mayChange,
            @JsonUnwrapped ViewResult result) {}

    public void mount(Router router) {
        router.get(ALL)
                .handler(request -> Json.respond(
                        request,
                        200,
                        library.views()
                                .list(Access.of(request).requireProject())
                                .map(all -> Map.of("views", all))));
        router.post(ALL).handler(this::create);
        router.get(ONE).handler(this::show);
        router.patch(ONE).handler(this::change);
        router.delete(ONE).handler(this::delete);
        router.post(ONE + "/publications").handler(this::publish);
        router.get(ONE + "/document").handler(this::describe);
        router.get(ONE + "/chart.svg").handler(this::chart);
        router.get(ONE + "/runs.json").handler(request -> Json.respond(request, 200, read(request, ViewResult::sheet)));
        router.get(ONE + "/runs.csv")
                .handler(request -> StudyRoutes.send(
                        lab,
                        request,
                        "csv",
                        "text/csv; charset=utf-8",
                        (id, file) -> read(request, view -> ArticleRoutes.write(view.sheet(), true, file))));
        router.get(ONE + "/report.html").handler(this::report);
    }

    private void create(RoutingContext request) {
        String project = Access.of(request).requireProject();
        ClientLimits.of(request).countRequest();
        ClientLimits.of(request).requireStorageFor(project);
        Json.respond(
                request,
                201,
                body.read(request, json -> View.DEFAULT.changed(json, lab.limits()))
                        .compose(view -> library.views().create(project, view))
                        .map(id -> Map.of("id", id)));
    }

    private void show(RoutingContext request) {
        respond(
                request,
                new Query(request).flag("questionOnly")
                        ? library.question(StudyRoutes.idOf(request))
                        : read(request, view -> view));
    }

    /** It takes the revision that was read, so that no editor undoes another's change unawares. */
    private void change(RoutingContext request) {
        UUID id = StudyRoutes.idOf(request);
        String tag = String.valueOf(request.request().getHeader(HttpHeaders.IF_MATCH))
                .strip();
        respond(
                request,
                body.read(request, json -> json)
                        .compose(json -> {
                            if (!tag.matches("(W/)?\"\\d{1,9}\"")) {
                                throw new Problem(428, "Send the view's ETag as If-Match.");
                            }
                            return library.change(id, Integer.parseInt(tag.replaceAll("\\D", "")), json);
                        })
                        .compose(outcome -> switch (outcome) {
                            case SAVED -> library.question(id);
                            case OUTDATED ->
                                throw new Problem(412, "Someone else has changed this view since it was read.");
                            case PUBLISHED -> throw new Problem(409, "A published view cannot be changed.");
                        }));
    }

    private void publish(RoutingContext request) {
        Access access = Access.of(request);
        ClientLimits.of(request).countRequest();
        ClientLimits.of(request).requireStorageFor(access.project());
        Json.respond(request, 201, library.publish(access.thing().id()).map(id -> Map.of("id", id)));
    }

    private void delete(RoutingContext request) {
        Access access = Access.of(request);
        library.views()
                .delete(access.thing().id())
                .onSuccess(deleted -> Audit.log(access.caller(), "deleted " + access.thing()))
                .compose(deleted -> request.response().setStatusCode(204).end())
                .onFailure(request::fail);
    }

    private void describe(RoutingContext request) {
        String scene = text(request, "scene").orElse(null);
        String candidate = text(request, "candidate").orElse("");
        Json.respond(request, 200, read(request, view -> scene == null ? view.page() : view.page(scene, candidate)));
    }

    private void chart(RoutingContext request) {
        ChartStyle style = ArticleRoutes.styleOf(request);
        String scene = text(request, "scene").orElse(null);
        String figure = text(request, "figure").orElse("fps");
        ArticleRoutes.sendChart(
                request, read(request, view -> view.chart(scene, figure).svg(style)));
    }

    private void report(RoutingContext request) {
        ChartStyle style = ArticleRoutes.styleOf(request);
        StudyRoutes.send(
                lab,
                request,
                "html",
                "text/html; charset=utf-8",
                (id, file) -> read(request, view -> {
                    try (Writer out = Files.newBufferedWriter(file)) {
                        HtmlRenderer.write(view.report(style), out);
                    }
                    return file;
                }));
    }

    private <T> Future<T> read(RoutingContext request, Library.ViewReader<T> reader) {
        return library.read(StudyRoutes.idOf(request), text(request, "tab").orElse(null), reader);
    }

    private static void respond(RoutingContext request, Future<ViewResult> view) {
        Access access = Access.of(request);
        Thing thing = access.thing();
        Json.respond(request, 200, view.map(result -> {
            request.response()
                    .putHeader(HttpHeaders.ETAG, "\"" + result.revision() + "\"")
                    .putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            return new Answer(
                    thing.linkId(), thing.isOpenedByShareLink() ? null : thing.project(), access.mayChange(), result);
        }));
    }

    private static Optional<String> text(RoutingContext request, String name) {
        return new Query(request).get(name, "text", Function.identity());
    }
}
