package dev.frametail.server.routes;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.frametail.analysis.Baselines;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.intake.SuiteLayout;
import dev.frametail.lab.Author;
import dev.frametail.lab.Kind;
import dev.frametail.lab.Lab;
import dev.frametail.lab.RunIndex;
import dev.frametail.lab.Studies;
import dev.frametail.lab.StudyChangedException;
import dev.frametail.lab.StudyView;
import dev.frametail.project.Audit;
import dev.frametail.project.Rights;
import dev.frametail.project.Thing;
import dev.frametail.recording.BadInputException;
import dev.frametail.report.ReportJson;
import dev.frametail.report.chart.ChartStyle;
import dev.frametail.report.chart.Trace;
import dev.frametail.report.sections.SuiteSection;
import dev.frametail.run.Token;
import dev.frametail.server.access.Access;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Download;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A study or a suite: its plan and findings, the frames behind its plots, and its reports. */
public final class StudyRoutes {
    private static final String STUDY = "/api/v1/studies/:id";
    private static final int MOST_NAMES = 40;
    private static final int MOST_TOKENS = 200;

    private final Lab lab;
    private final Studies studies;
    private final JsonBody body;

    public StudyRoutes(Lab lab, JsonBody body) {
        this.lab = lab;
        this.studies = lab.studies();
        this.body = body;
    }

    public void mount(Router router) {
        router.get("/api/v1/baseline").handler(StudyRoutes::tellBaseline);
        router.post("/api/v1/studies/example").handler(this::createExample);
        router.get(STUDY + "/diagnosis").handler(this::diagnose);
        router.get(STUDY + "/alignment").handler(this::align);
        router.get("/api/v1/suites/:id/document").handler(this::describeSuite);
        mount(router, "/api/v1/studies", Kind.STUDY);
        mount(router, "/api/v1/suites", Kind.SUITE);
    }

    private void mount(Router router, String all, Kind kind) {
        String one = all + "/:id";
        router.post(all).handler(request -> create(request, kind));
        router.get(one)
                .handler(request -> respond(
                        request, 200, studies.view(kind, Access.of(request).thing())));
        router.put(one).handler(request -> replace(request, kind));
        router.delete(one).handler(this::delete);
        router.get(one + "/trace").handler(this::trace);
        router.get(one + "/report.html").handler(request -> {
            ChartStyle style = ArticleRoutes.styleOf(request);
            boolean sharesNames = PostRoutes.sharesNames(request);
            send(
                    lab,
                    request,
                    "html",
                    "text/html; charset=utf-8",
                    (id, file) -> studies.writeReport(kind, id, style, sharesNames, file));
        });
        router.get(one + "/report.zip").handler(request -> sendZip(request, kind));
    }

    /** A program that needs the original logs asks for them, and so is refused where others get recordings. */
    private void sendZip(RoutingContext request, Kind kind) {
        ChartStyle style = ArticleRoutes.styleOf(request);
        boolean isOwner = Access.of(request).mayChange();
        boolean insists = new Query(request)
                .get(
                        "logs",
                        "original",
                        text -> Objects.requireNonNull(Map.of("original", true).get(text)))
                .orElse(false);
        boolean sharesNames = insists || PostRoutes.sharesNames(request);
        (insists && !isOwner ? studies.areOriginalsPublished(idOf(request)) : Future.succeededFuture(true))
                .onFailure(request::fail)
                .onSuccess(isAllowed -> {
                    if (isAllowed) {
                        send(
                                lab,
                                request,
                                "zip",
                                "application/zip",
                                (id, file) -> studies.writeBundle(kind, id, isOwner, style, sharesNames, file));
                    } else {
                        request.fail(Rights.unpublished());
                    }
                });
    }

    private static void tellBaseline(RoutingContext request) {
        List<String> names = request.queryParam("name");
        if (names.isEmpty() || names.size() > MOST_NAMES) {
            throw new Problem(400, "Give 'name' once for each group, up to " + MOST_NAMES + " times.");
        }
        Json.respond(
                request,
                200,
                Future.succeededFuture(Map.of("baseline", Baselines.first(names).get(0))));
    }

    private void create(RoutingContext request, Kind kind) {
        SuiteLayout layout = new Query(request)
                .get(
                        "layout",
                        "a word for each level, as in scene/configuration or game/resolution/gpu",
                        SuiteLayout::named)
                .orElse(null);
        create(
                request,
                () -> draftOf(request).compose(draft -> studies.create(kind, draft.author(), draft.plan(), layout)));
    }

    private static void create(RoutingContext request, Supplier<Future<StudyView>> study) {
        ClientLimits.of(request).countRequest();
        ClientLimits.of(request).requireStorageFor(Access.of(request).project());
        respond(request, 201, study.get());
    }

    private void createExample(RoutingContext request) {
        Author author =
                new Author(Access.of(request).caller(), Access.of(request).project());
        Supplier<Future<StudyView>> comparison = () -> studies.createExample(author);
        Map<String, Supplier<Future<StudyView>>> kinds =
                Map.of("comparison", comparison, "diagnosis", () -> studies.createExampleLog(author));
        create(
                request,
                new Query(request)
                        .get("kind", "comparison or diagnosis", kind -> Objects.requireNonNull(kinds.get(kind)))
                        .orElse(comparison));
    }

    private void replace(RoutingContext request, Kind kind) {
        UUID id = idOf(request);
        Future<StudyView> replaced = draftOf(request)
                .compose(draft -> studies.replace(kind, id, draft.author(), ifMatch(request), draft.plan()))
                .recover(StudyRoutes::refuseIfChanged);
        respond(request, 200, replaced);
    }

    private static <T> Future<T> refuseIfChanged(Throwable failure) {
        return Future.failedFuture(
                failure instanceof StudyChangedException
                        ? new Problem(412, String.valueOf(failure.getMessage()))
                        : failure);
    }

    private static void respond(RoutingContext request, int status, Future<StudyView> study) {
        Json.respond(request, status, study.map(view -> {
            request.response().putHeader(HttpHeaders.ETAG, entityTag(view.revision()));
            Access access = Access.of(request);
            String project = access.project();
            Thing thing = access.found();
            return project == null || (thing != null && thing.isOpenedByShareLink())
                    ? view
                    : new InProject(view, project, thing == null || access.mayChange());
        }));
    }

    /** The revisions that a request may replace: any, unless it lists some. */
    private static Predicate<String> ifMatch(RoutingContext request) {
        List<String> tags = request.request().headers().getAll(HttpHeaders.IF_MATCH).stream()
                .flatMap(header -> Stream.of(header.split(",", -1)))
                .map(String::strip)
                .toList();
        return revision -> tags.isEmpty() || tags.contains("*") || tags.contains(entityTag(revision));
    }

    private static String entityTag(String revision) {
        return '"' + revision + '"';
    }

    private void delete(RoutingContext request) {
        Access access = Access.of(request);
        studies.delete(idOf(request))
                .onSuccess(deleted -> Audit.log(access.caller(), "deleted " + access.thing()))
                .compose(deleted -> request.response().setStatusCode(204).end())
                .onFailure(request::fail);
    }

    private void trace(RoutingContext request) {
        Query query = new Query(request);
        Trace.Request wanted = TraceQuery.read(query);
        Json.respond(request, 200, studies.trace(thingOf(request), runIndexOf(query, "run"), wanted));
    }

    private void describeSuite(RoutingContext request) {
        Query query = new Query(request);
        String scene = query.get("scene", "text", Function.identity()).orElse(null);
        String candidate = query.get("candidate", "text", Function.identity()).orElse("");
        Json.respond(request, 200, studies.readSuite(thingOf(request), suite -> {
            if (scene != null && !suite.scenes().contains(scene)) {
                throw new Problem(404, "The suite has no such scene.");
            }
            return scene == null ? SuiteSection.page(suite) : SuiteSection.scenePage(suite.resultOf(scene), candidate);
        }));
    }

    private void diagnose(RoutingContext request) {
        Json.respond(request, 200, studies.diagnosis(thingOf(request), runIndexOf(new Query(request), "run")));
    }

    private void align(RoutingContext request) {
        Query query = new Query(request);
        Json.respond(
                request,
                200,
                studies.alignment(idOf(request), runIndexOf(query, "first"), runIndexOf(query, "second")));
    }

    static void send(
            Lab lab,
            RoutingContext request,
            String extension,
            String type,
            BiFunction<UUID, Path, Future<Path>> writer) {
        UUID id = idOf(request);
        String name = "frametail-report-" + id.toString().substring(0, 8) + "." + extension;
        lab.withFolder(folder -> writer.apply(id, folder.newFile())
                        .compose(file -> request.vertx()
                                .fileSystem()
                                .props(file.toString())
                                .compose(written -> {
                                    folder.count(written.size());
                                    return Download.file(request, name, type, file, written.size());
                                })))
                .onFailure(request::fail);
    }

    record InProject(@JsonUnwrapped StudyView view, String project, boolean mayChange) {}

    private record Draft(StudyPlan plan, Author author) {}

    /** Beside the plan, {@code tokens} may show which of a visitor's runs and logs are the author's own. They are not stored. */
    private Future<Draft> draftOf(RoutingContext request) {
        Access access = Access.of(request);
        return body.read(request, json -> {
            try {
                StudyPlan plan = ReportJson.readPlan(json);
                if (plan.runs().stream().anyMatch(run -> run.file().startsWith("run:"))) {
                    ClientLimits.of(request).requireStorageFor(access.project());
                }
                List<Token> tokens = Json.MAPPER
                        .readTree(json)
                        .path("tokens")
                        .valueStream()
                        .limit(MOST_TOKENS)
                        .map(token -> new Token(token.asText()))
                        .toList();
                return new Draft(plan, new Author(access.caller().showing(tokens), access.project()));
            } catch (BadInputException | IOException e) {
                throw new Problem(400, String.valueOf(e.getMessage()));
            }
        });
    }

    private static RunIndex runIndexOf(Query query, String name) {
        String expected = "a group's and a run's index, such as 0.2";
        return query.get(name, expected, RunIndex::parse)
                .orElseThrow(() -> new Problem(400, "'" + name + "' must be " + expected + "."));
    }

    static Thing thingOf(RoutingContext request) {
        return Access.of(request).thing();
    }

    static UUID idOf(RoutingContext request) {
        return thingOf(request).id();
    }
}
