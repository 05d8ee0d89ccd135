package dev.frametail.server.routes;

import dev.frametail.analysis.SuiteLayout;
import dev.frametail.lab.Lab;
import dev.frametail.lab.SuiteView;
import dev.frametail.lab.Suites;
import dev.frametail.report.html.ChartStyle;
import dev.frametail.run.Token;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.Query;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.UUID;

/** A suite: its logs, its plan and findings, and its reports. It is stored as a study, and shares a study's handlers. */
public final class SuiteRoutes {
    private static final String SUITE = "/api/v1/suites/:id";

    private final Lab lab;
    private final Suites suites;
    private final StudyRoutes studies;

    public SuiteRoutes(Lab lab, StudyRoutes studies) {
        this.lab = lab;
        this.suites = lab.suites();
        this.studies = studies;
    }

    public void mount(Router router) {
        router.post("/api/v1/suites/logs")
                .handler(request -> new CaptureRoute(lab).receive(request, lab::importForSuite));
        router.post("/api/v1/suites").handler(this::create);
        router.get(SUITE).handler(request -> respond(request, 200, suites.view(StudyRoutes.idOf(request))));
        router.put(SUITE).handler(this::replace);
        router.delete(SUITE).handler(studies::delete);
        router.get(SUITE + "/trace").handler(studies::trace);
        router.get(SUITE + "/report.html").handler(request -> {
            ChartStyle style = ArticleRoutes.styleOf(request);
            StudyRoutes.send(
                    lab,
                    request,
                    "html",
                    "text/html; charset=utf-8",
                    (id, file) -> suites.writeReport(id, style, file));
        });
        router.get(SUITE + "/report.zip").handler(request -> {
            ChartStyle style = ArticleRoutes.styleOf(request);
            StudyRoutes.send(lab, request, "zip", "application/zip", (id, file) -> suites.writeBundle(id, style, file));
        });
    }

    private void create(RoutingContext request) {
        ClientLimits.of(request).countRequest();
        ClientLimits.of(request).requireStorage();
        SuiteLayout layout = new Query(request)
                .get("layout", SuiteLayout.SCENE_FIRST + " or " + SuiteLayout.CONFIGURATION_FIRST, SuiteLayout::named)
                .orElse(null);
        respond(request, 201, studies.planOf(request).compose(plan -> suites.create(plan, layout)));
    }

    private void replace(RoutingContext request) {
        UUID id = StudyRoutes.idOf(request);
        Token token = StudyRoutes.tokenOf(request);
        respond(
                request,
                200,
                studies.planOf(request)
                        .compose(plan -> suites.replace(id, token, StudyRoutes.ifMatch(request), plan))
                        .recover(StudyRoutes::refuseIfChanged));
    }

    private static void respond(RoutingContext request, int status, Future<SuiteView> suite) {
        Json.respond(request, status, suite.map(view -> {
            request.response().putHeader(HttpHeaders.ETAG, StudyRoutes.entityTag(view.revision()));
            return view;
        }));
    }
}
