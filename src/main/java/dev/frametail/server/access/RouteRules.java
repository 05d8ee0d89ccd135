package dev.frametail.server.access;

import static dev.frametail.project.Rule.ADD;
import static dev.frametail.project.Rule.ANYONE;
import static dev.frametail.project.Rule.ANYONE_BY_NAME;
import static dev.frametail.project.Rule.CHANGE;
import static dev.frametail.project.Rule.DELETE;
import static dev.frametail.project.Rule.EDIT_PROJECT;
import static dev.frametail.project.Rule.LIST;
import static dev.frametail.project.Rule.MANAGE_PROJECT;
import static dev.frametail.project.Rule.OPERATE;
import static dev.frametail.project.Rule.READ;
import static dev.frametail.project.Rule.TEST;
import static dev.frametail.project.Rule.VIEW_PROJECT;

import dev.frametail.project.Rule;
import dev.frametail.project.Thing;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rule of every route. The server does not start with a route that is missing here.
 *
 * <p>A path names its thing as {@code :id} and its project as {@code :project}. Any other route takes {@code ?project=}.
 */
final class RouteRules {
    static final List<Entry> ALL = all();

    /** {@code kind} is that of the thing in the path, if the rule is about one. */
    record Entry(HttpMethod method, String path, Rule rule, Thing.@Nullable Kind kind) {}

    private RouteRules() {}

    private static List<Entry> all() {
        List<Entry> all = new ArrayList<>();

        Section api = new Section(all, "/api/v1", null);
        api.add(ANYONE, "GET /baseline");
        // A stream's rule applies to its 'start', which has the key.
        api.add(ANYONE, "GET /stream");
        api.add(ANYONE_BY_NAME, "GET /session", "PATCH /session", "DELETE /session", "GET /projects");
        api.add(ANYONE, "POST /session", "POST /session/provider");
        api.add(TEST, "POST /devices", "GET /population/:type", "GET /population/:type/measurements.csv");
        api.add(ADD, "POST /captures", "POST /studies", "POST /studies/example", "POST /suites", "POST /suites/logs");
        api.add(OPERATE, "DELETE /population/:type", "POST /projects", "POST /projects/:project/moves", "GET /stored");

        new Section(all, "/api/v1/fleet", null)
                .add(
                        LIST,
                        "GET /tags",
                        "GET /runs",
                        "GET /latest",
                        "GET /pools",
                        "GET /comparison",
                        "GET /history",
                        "GET /culprits");

        Section project = new Section(all, "/api/v1/projects/:project", null);
        project.add(VIEW_PROJECT, "GET ", "GET /runs", "GET /labels", "GET /views");
        project.add(EDIT_PROJECT, "POST /runs", "PATCH /runs", "POST /layout", "POST /views");
        project.add(VIEW_PROJECT, "GET /studies");
        project.add(MANAGE_PROJECT, "PATCH ", "GET /keys", "POST /keys", "DELETE /keys/:key");
        project.add(MANAGE_PROJECT, "GET /members", "PUT /members/:person", "DELETE /members/:person");

        Section run = new Section(all, "/api/v1/runs/:id", Thing.Kind.RUN);
        run.add(READ, "GET ", "GET /intervals.csv", "GET /recording.json", "GET /sections", "GET /watch");
        run.add(READ, "GET /diagnosis", "GET /trace", "GET /percentiles", "GET /sharing");
        run.add(READ, "GET /picture.png", "GET /answer.txt");

        run.add(Rule.CONTINUE, "PUT /system");

        run.add(CHANGE, "PATCH ", "PATCH /sharing");
        run.add(DELETE, "DELETE ");

        Section study = new Section(all, "/api/v1/studies/:id", Thing.Kind.STUDY);
        Section suite = new Section(all, "/api/v1/suites/:id", Thing.Kind.STUDY);
        for (Section either : List.of(study, suite)) {
            either.add(READ, "GET ", "GET /trace", "GET /report.html", "GET /report.zip", "GET /sharing");
            either.add(READ, "GET /chart.svg", "GET /runs.csv", "GET /runs.json");
            either.add(CHANGE, "PUT ", "PATCH /sharing");
            either.add(DELETE, "DELETE ");
        }
        study.add(READ, "GET /diagnosis", "GET /alignment", "GET /picture.png", "GET /answer.txt");
        suite.add(READ, "GET /document");

        Section view = new Section(all, "/api/v1/views/:id", Thing.Kind.VIEW);
        view.add(READ, "GET ", "GET /document", "GET /chart.svg", "GET /runs.csv", "GET /runs.json");
        view.add(READ, "GET /report.html", "GET /sharing");
        view.add(CHANGE, "PATCH ", "POST /publications", "PATCH /sharing");
        view.add(DELETE, "DELETE ");

        Section site = new Section(all, "", null);
        site.add(ANYONE, "GET /health/live", "GET /health/ready", "GET /runs/:id/qr.svg");
        site.add(ANYONE_BY_NAME, "GET /metrics");
        return List.copyOf(all);
    }

    private record Section(List<Entry> all, String prefix, Thing.@Nullable Kind kind) {
        /** Each route is a method, a space, and the rest of its path. */
        void add(Rule rule, String... routes) {
            for (String route : routes) {
                int space = route.indexOf(' ');
                all.add(new Entry(
                        HttpMethod.valueOf(route.substring(0, space)),
                        prefix + route.substring(space + 1),
                        rule,
                        kind));
            }
        }
    }
}
