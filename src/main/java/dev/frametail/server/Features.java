package dev.frametail.server;

import dev.frametail.database.Sql;
import dev.frametail.fleet.Fleet;
import dev.frametail.lab.Lab;
import dev.frametail.lab.LabLimits;
import dev.frametail.population.DeviceStore;
import dev.frametail.population.Populations;
import dev.frametail.run.CommitDelay;
import dev.frametail.run.LocalBus;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.RunLimits;
import dev.frametail.run.live.Peers;
import dev.frametail.run.live.Runs;
import dev.frametail.run.metrics.FrameMetrics;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.ChunkStore;
import dev.frametail.run.store.RunServices;
import dev.frametail.run.store.RunStore;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Operator;
import dev.frametail.server.http.Pages;
import dev.frametail.server.routes.ArticleRoutes;
import dev.frametail.server.routes.CaptureRoute;
import dev.frametail.server.routes.DeviceRoute;
import dev.frametail.server.routes.FleetRoutes;
import dev.frametail.server.routes.HealthRoutes;
import dev.frametail.server.routes.PopulationRoutes;
import dev.frametail.server.routes.PreviewRoutes;
import dev.frametail.server.routes.RunAnalysisRoutes;
import dev.frametail.server.routes.RunRoutes;
import dev.frametail.server.routes.StudyRoutes;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.Settings;
import dev.frametail.server.stream.StreamLimits;
import dev.frametail.server.stream.StreamRoute;
import dev.frametail.server.watch.QrCodeRoute;
import dev.frametail.server.watch.WatchRoute;
import dev.frametail.server.watch.WatchVerticle;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;

/** The services of one node (runs, the device population, the lab and the fleet), and their HTTP routes. */
record Features(Sql sql, Runs runs, WatchRoute watching, Populations populations, Lab lab, Fleet fleet) {
    /** Passes each part to {@code closeLater} as it starts, so that they can be closed in reverse order. */
    static Features start(
            Vertx vertx,
            Sql sql,
            String node,
            Peers peers,
            Settings settings,
            Metrics metrics,
            Consumer<AutoCloseable> closeLater) {
        LocalBus bus = new LocalBus(vertx);
        RunServices runServices = runServices(sql, node, settings);
        Runs runs = new Runs(
                bus, runServices, runMetrics(settings, metrics, runServices.memory()), peers, workerCount(settings));
        List<String> workers = runs.deploy(vertx).await();
        closeLater.accept(() ->
                Future.join(workers.stream().map(vertx::undeploy).toList()).await());

        String watchers = vertx.deployVerticle(
                        new WatchVerticle(bus, runs), new DeploymentOptions().setThreadingModel(ThreadingModel.WORKER))
                .await();
        closeLater.accept(() -> vertx.undeploy(watchers).await());

        Populations populations =
                new Populations(bus, new DeviceStore(sql), settings.get(Setting.SCALE), Clock.systemUTC());
        String populationVerticle =
                populations.deploy(vertx, metrics.registry()).await();
        closeLater.accept(() -> vertx.undeploy(populationVerticle).await());

        LabLimits limits = new LabLimits(
                settings.get(Setting.MAX_UPLOAD_BYTES),
                settings.get(Setting.MAX_RUN_FRAMES),
                settings.get(Setting.MAX_LABEL_CHARS),
                settings.get(Setting.MAX_TAGS));
        Path temporary = settings.get(Setting.TEMP_DIR).orElse(Path.of(System.getProperty("java.io.tmpdir")));
        Lab lab = new Lab(vertx, sql, runs, runServices, limits, temporary);
        closeLater.accept(lab);

        Fleet fleet = new Fleet(vertx, sql, runServices.memory());
        closeLater.accept(fleet);
        return new Features(sql, runs, new WatchRoute(bus, runs), populations, lab, fleet);
    }

    List<Consumer<Router>> routes(Settings settings, Metrics metrics) {
        Operator operator = new Operator(settings.get(Setting.OPERATOR_TOKEN), settings.get(Setting.READ_TOKEN));
        JsonBody body = new JsonBody(settings.get(Setting.MAX_MESSAGE_BYTES));
        StudyRoutes studies = new StudyRoutes(lab, body, operator);
        return List.of(
                new StreamRoute(runs, StreamLimits.of(settings))::mount,
                new RunRoutes(runs, operator)::mount,
                new RunAnalysisRoutes(lab.runAnalyses())::mount,
                watching::mount,
                new QrCodeRoute(settings.get(Setting.ALLOW_ORIGIN))::mount,
                new DeviceRoute(populations, body)::mount,
                new PopulationRoutes(populations, operator)::mount,
                new CaptureRoute(lab)::mount,
                studies::mount,
                new ArticleRoutes(lab)::mount,
                new FleetRoutes(fleet, operator)::mount,
                new HealthRoutes(sql)::mount,
                settings.get(Setting.METRICS_PORT).isEmpty() ? metrics::mount : router -> {},
                new PreviewRoutes(runs, lab.studies())::mount,
                new Pages(operator.admitsReaders())::mount);
    }

    private static RunServices runServices(Sql sql, String node, Settings settings) {
        MemoryBudget memory =
                new MemoryBudget(Runtime.getRuntime().maxMemory() / 100 * settings.get(Setting.RUN_MEMORY_PERCENT));
        RunLimits limits = new RunLimits(
                settings.get(Setting.MAX_RUN_FRAMES),
                settings.get(Setting.MAX_RUN_DURATION),
                settings.get(Setting.RESUME_WINDOW));
        CommitDelay delay = new CommitDelay(settings.get(Setting.COMMIT_DELAY), settings.get(Setting.BUSY_STREAMS));
        return new RunServices(new RunStore(sql, node), new ChunkStore(sql), memory, limits, delay, Clock.systemUTC());
    }

    private static RunMetrics runMetrics(Settings settings, Metrics metrics, MemoryBudget memory) {
        FrameMetrics frames = new FrameMetrics(
                settings.get(Setting.METRIC_TAGS), settings.get(Setting.MAX_METRIC_VALUES), Clock.systemUTC());
        metrics.register(frames);
        return new RunMetrics(metrics.registry(), memory, frames);
    }

    private static int workerCount(Settings settings) {
        int wanted = settings.get(Setting.WORKERS);
        return wanted > 0 ? wanted : Runtime.getRuntime().availableProcessors();
    }
}
