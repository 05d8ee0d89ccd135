package dev.frametail.server.routes;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import dev.frametail.device.Cohort;
import dev.frametail.device.DeviceType;
import dev.frametail.device.ImplausibleException;
import dev.frametail.device.Measurements;
import dev.frametail.device.Performance;
import dev.frametail.device.Plausibility;
import dev.frametail.device.Standing;
import dev.frametail.device.Timings;
import dev.frametail.device.Workload;
import dev.frametail.population.Populations;
import dev.frametail.run.Refusal;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Scores a device test from its raw timings, and adds it to the population if its visitor agrees. */
public final class DeviceRoute {
    private static final int UNPROCESSABLE = 422;
    private static final int UNAVAILABLE = 503;

    private final Populations populations;
    private final JsonBody body;

    record Submission(
            @JsonSetter(nulls = Nulls.SET) @Nullable String submission,
            @JsonSetter(nulls = Nulls.SET) boolean contribute,
            String type,
            int workload,
            double[] refreshGapsMs,
            Timings.Cpu cpu,
            Timings.Render render) {}

    record Verdict(
            @JsonUnwrapped Standing standing,
            boolean contributed,
            boolean addedEarlier,
            double estimate,
            Performance yardstick,
            Measurements measurements) {}

    /** {@code submission} is null for a device that is not to be added. */
    private record Measured(
            Cohort cohort,
            Measurements measurements,
            @Nullable String submission) {}

    public DeviceRoute(Populations populations, JsonBody body) {
        this.populations = populations;
        this.body = body;
    }

    public void mount(Router router) {
        router.post("/api/v1/devices")
                .handler(request -> Json.respond(
                        request,
                        200,
                        body.read(request, Submission.class, DeviceRoute::measure)
                                .compose(device -> judge(device, ClientLimits.of(request)))));
    }

    private static Measured measure(Submission given) {
        DeviceType type = DeviceType.named(given.type())
                .orElseThrow(() -> new Problem(UNPROCESSABLE, "'type' must be phone, tablet, laptop or desktop."));
        Workload workload = Workload.numbered(given.workload())
                .orElseThrow(() ->
                        new Problem(UNPROCESSABLE, "This server does not know 'workload' " + given.workload() + "."));
        if (given.contribute()
                && Objects.requireNonNullElse(given.submission(), "").isEmpty()) {
            throw new Problem(
                    UNPROCESSABLE, "A contribution needs 'submission', a random text that makes a retry harmless.");
        }
        try {
            Timings timings = new Timings(workload, given.refreshGapsMs(), given.cpu(), given.render());
            Measurements measured = Measurements.of(timings);
            boolean contributes = given.contribute() && !measured.showsPowerSaving();
            if (contributes) {
                Plausibility.requireRealClock(timings);
            }
            return new Measured(new Cohort(workload, type), measured, contributes ? given.submission() : null);
        } catch (ImplausibleException e) {
            throw new Problem(UNPROCESSABLE, String.valueOf(e.getMessage()));
        }
    }

    private Future<Verdict> judge(Measured device, ClientLimits clientLimits) {
        String submission = device.submission();
        if (submission == null) {
            return populations
                    .rank(device.cohort(), device.measurements())
                    .map(standing -> verdict(device, standing, false));
        }
        clientLimits.countRequest();
        requireStorage(clientLimits);
        clientLimits.countDevice(submission);
        return populations
                .contribute(device.cohort(), device.measurements(), submission)
                .compose(standing -> populations
                        .store()
                        .holdsOtherRun(submission, device.measurements())
                        .map(addedEarlier -> verdict(device, standing, addedEarlier)));
    }

    /** A code of its own tells the page that nothing was stored, which any other 503 leaves open. */
    private static void requireStorage(ClientLimits clientLimits) {
        try {
            clientLimits.requireStorageForDevice();
        } catch (Refusal full) {
            throw new Problem(UNAVAILABLE, "storage-full", full.reason());
        }
    }

    private Verdict verdict(Measured device, Standing standing, boolean addedEarlier) {
        return new Verdict(
                standing,
                device.submission() != null,
                addedEarlier,
                populations.scale().estimate(device.cohort().type()),
                populations.scale().yardstick(),
                device.measurements());
    }
}
