package dev.frametail.server.routes;

import static java.util.stream.Collectors.joining;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.lab.Studies;
import dev.frametail.project.Denial;
import dev.frametail.project.Thing;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunState;
import dev.frametail.run.live.Runs;
import dev.frametail.server.access.Admission;
import dev.frametail.server.http.LinkPreview;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Gives the pages of a run, a study and a suite their title and link preview. Its text has no figures, which would
 * cost a pass over every frame on each page load; its picture has them. A run that is still streaming has no picture,
 * since a chat would keep showing its first seconds.
 */
public final class PreviewRoutes {
    /** A page must load while the database is away, so that it can say so. */
    private static final long LOOKUP_TIMEOUT_MS = 1000;

    private static final int MOST_NAMES = 6;

    private final Admission admission;
    private final Runs runs;
    private final Studies studies;

    public PreviewRoutes(Admission admission, Runs runs, Studies studies) {
        this.admission = admission;
        this.runs = runs;
        this.studies = studies;
    }

    /** Mount this before the pages, which it passes each request on to. */
    public void mount(Router router) {
        preview(
                router,
                "/runs/:id",
                Thing.Kind.RUN,
                thing -> runs.findStored(thing.id())
                        .map(found -> found.map(run ->
                                ofRun(run.header(), run.state() == RunState.STREAMING ? "" : picture("runs", thing)))));
        preview(
                router,
                "/studies/:id",
                Thing.Kind.STUDY,
                thing -> studies.findPlan(thing.id())
                        .map(found -> found.map(plan -> ofPlan(plan, picture("studies", thing)))));
        preview(
                router,
                "/suites/:id",
                Thing.Kind.STUDY,
                thing -> studies.findPlan(thing.id()).map(found -> found.map(plan -> ofPlan(plan, ""))));
    }

    /** The page of a thing that is missing or private is the same page, with status 404. */
    private void preview(
            Router router, String path, Thing.Kind kind, Function<Thing, Future<Optional<LinkPreview>>> lookup) {
        router.get(path)
                .handler(request -> admission
                        .readable(request, kind)
                        .compose(lookup)
                        .timeout(LOOKUP_TIMEOUT_MS, TimeUnit.MILLISECONDS)
                        .otherwise(failure -> {
                            request.response().setStatusCode(failure instanceof Denial ? 404 : 200);
                            return Optional.empty();
                        })
                        .onSuccess(found -> {
                            found.ifPresent(preview -> preview.attachTo(request));
                            request.next();
                        }));
    }

    private static String picture(String kind, Thing thing) {
        return "/api/v1/" + kind + "/" + thing.linkId() + "/picture.png";
    }

    private static LinkPreview ofRun(RunHeader run, String picture) {
        String label = run.options().label();
        List<String> tags = new TreeMap<>(run.options().tags())
                .entrySet().stream()
                        .map(tag -> tag.getKey() + ": " + tag.getValue())
                        .toList();
        return new LinkPreview(
                label == null || label.isBlank() ? "A run" : label,
                "Frame times, 1% low and stutter of a run from "
                        + run.startedAt().atOffset(ZoneOffset.UTC).toLocalDate()
                        + (tags.isEmpty() ? "." : " (" + listed(tags) + ")."),
                picture);
    }

    private static LinkPreview ofPlan(StudyPlan plan, String picture) {
        List<String> groups =
                plan.groups().stream().map(StudyPlan.Group::name).distinct().toList();
        List<String> scenes = plan.groups().stream()
                .map(StudyPlan.Group::scene)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        int runCount = plan.runs().size();
        String subject = groups.size() > 1
                ? groups.get(0) + " against " + listed(groups.subList(1, groups.size()))
                : "Frame times, 1% low and stutter";
        return new LinkPreview(
                plan.title().isBlank() ? "A study" : plan.title(),
                subject
                        + (scenes.isEmpty() ? "" : " in " + listed(scenes))
                        + ", from " + runCount + (runCount == 1 ? " run." : " runs."),
                picture);
    }

    private static String listed(List<String> names) {
        int more = names.size() - MOST_NAMES;
        return names.stream().limit(MOST_NAMES).collect(joining(", ")) + (more > 0 ? " and " + more + " more" : "");
    }
}
