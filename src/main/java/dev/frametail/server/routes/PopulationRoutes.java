package dev.frametail.server.routes;

import dev.frametail.device.Cohort;
import dev.frametail.device.DeviceType;
import dev.frametail.device.Performance;
import dev.frametail.device.Workload;
import dev.frametail.population.DeviceStore.Device;
import dev.frametail.population.DeviceStore.Selection;
import dev.frametail.population.Populations;
import dev.frametail.project.Audit;
import dev.frametail.server.access.Access;
import dev.frametail.server.http.Download;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The public scale of each type of device, and the operator's way to clean it. */
public final class PopulationRoutes {
    private static final String CSV_HEADER =
            "id,day,score,cpuOpsPerSecond,averageFps,low1Fps,refreshHz,workers,workerGap,throttling,worstMs,hitches";

    private final Populations populations;

    public PopulationRoutes(Populations populations) {
        this.populations = populations;
    }

    public void mount(Router router) {
        router.get("/api/v1/population/:type")
                .handler(request -> Json.respond(request, 200, populations.summary(cohortOf(request))));
        router.get("/api/v1/population/:type/measurements.csv").handler(this::download);
        router.delete("/api/v1/population/:type").handler(this::remove);
    }

    private void download(RoutingContext request) {
        Cohort cohort = cohortOf(request);
        populations
                .store()
                .devicesAfter(cohort, 0)
                .compose(first ->
                        send(Download.csv(request, "frametail-" + cohort.type() + "s.csv", CSV_HEADER), cohort, first))
                .onFailure(request::fail);
    }

    private Future<Void> send(Download download, Cohort cohort, List<Device> page) {
        if (page.isEmpty()) {
            return download.end();
        }
        return download.write(() -> page.stream().map(this::csvRow).collect(Collectors.joining()))
                .compose(done -> populations
                        .store()
                        .devicesAfter(cohort, page.get(page.size() - 1).id()))
                .compose(next -> send(download, cohort, next));
    }

    private String csvRow(Device device) {
        Performance measured = device.performance();
        return Stream.<Object>of(
                        device.id(),
                        device.day(),
                        measured.against(populations.scale().yardstick()).score(),
                        Math.round(measured.cpuOpsPerSecond()),
                        measured.averageFps(),
                        measured.low1Fps(),
                        measured.refreshHz(),
                        device.workers(),
                        device.workerGap(),
                        device.throttling(),
                        device.worstMs(),
                        device.hitches())
                .map(String::valueOf)
                .collect(Collectors.joining(",", "", "\n"));
    }

    private void remove(RoutingContext request) {
        Query query = new Query(request);
        query.allowOnly("id", "from", "to", "workload");
        Selection which = new Selection(
                query.get(
                                "id",
                                "ids separated by commas",
                                ids -> Arrays.stream(ids.split(",", -1))
                                        .map(Long::valueOf)
                                        .toArray(Long[]::new))
                        .orElse(null),
                query.get("from", "a day such as 2026-01-31", LocalDate::parse).orElse(null),
                query.get("to", "a day such as 2026-01-31", LocalDate::parse).orElse(null));
        if (which.ids() == null && which.from() == null && which.to() == null) {
            throw new Problem(400, "Say which devices to remove, with 'id', 'from' or 'to'.");
        }
        Cohort cohort = cohortOf(request);
        Json.respond(
                request,
                200,
                populations
                        .store()
                        .remove(cohort, which)
                        .onSuccess(removed -> Audit.log(Access.of(request).caller(), "removed " + removed + " devices"))
                        .compose(removed -> populations
                                .summary(cohort)
                                .map(left -> Map.of("removed", removed, "devices", left.devices()))));
    }

    private static Cohort cohortOf(RoutingContext request) {
        return new Cohort(
                new Query(request)
                        .get(
                                "workload",
                                "a workload that this server knows",
                                number -> Workload.numbered(Integer.parseInt(number))
                                        .orElseThrow())
                        .orElse(Workload.STANDARD),
                DeviceType.named(request.pathParam("type"))
                        .orElseThrow(() -> new Problem(404, "The types are phone, tablet, laptop and desktop.")));
    }
}
