package dev.frametail.server;

import dev.frametail.database.Sql;
import dev.frametail.fleet.Fleet;
import dev.frametail.lab.Lab;
import dev.frametail.lab.LabLimits;
import dev.frametail.library.Library;
import dev.frametail.population.DeviceStore;
import dev.frametail.population.Populations;
import dev.frametail.project.Inventory;
import dev.frametail.project.Keys;
import dev.frametail.project.Projects;
import dev.frametail.project.Rights;
import dev.frametail.project.Sessions;
import dev.frametail.project.Things;
import dev.frametail.run.CommitDelay;
import dev.frametail.run.LocalBus;
import dev.frametail.run.MemoryBudget;
import dev.frametail.run.RunLimits;
import dev.frametail.run.Token;
import dev.frametail.run.live.Peers;
import dev.frametail.run.live.Runs;
import dev.frametail.run.metrics.RunMetrics;
import dev.frametail.run.store.ChunkStore;
import dev.frametail.run.store.RecordingStore;
import dev.frametail.run.store.RunServices;
import dev.frametail.run.store.RunStore;
import dev.frametail.server.access.Admission;
import dev.frametail.server.access.Callers;
import dev.frametail.server.access.OpenId;
import dev.frametail.server.access.SignInLinks;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Pages;
import dev.frametail.server.routes.ArticleRoutes;
import dev.frametail.server.routes.CaptureRoute;
import dev.frametail.server.routes.DeviceRoute;
import dev.frametail.server.routes.FleetRoutes;
import dev.frametail.server.routes.HealthRoutes;
import dev.frametail.server.routes.InventoryRoutes;
import dev.frametail.server.routes.LibraryRoutes;
import dev.frametail.server.routes.PopulationRoutes;
import dev.frametail.server.routes.PostRoutes;
import dev.frametail.server.routes.PreviewRoutes;
import dev.frametail.server.routes.ProjectRoutes;
import dev.frametail.server.routes.RunAnalysisRoutes;
import dev.frametail.server.routes.RunRoutes;
import dev.frametail.server.routes.SessionRoutes;
import dev.frametail.server.routes.SharingRoutes;
import dev.frametail.server.routes.StudyRoutes;
import dev.frametail.server.routes.SystemEvidenceRoute;
import dev.frametail.server.routes.ViewRoutes;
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
import java.util.Optional;
import java.util.function.Consumer;

/** The services of one node (runs, the device population, the lab, the library and the fleet), and their HTTP routes. */
record Features(
        Sql sql,
        Runs runs,
        WatchRoute watching,
        Populations populations,
        Lab lab,
        Library library,
        Fleet fleet,
        MetricsRoute metrics,
        Admission admission) {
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
        MetricsRoute metricsRoute = new MetricsRoute(metrics, settings);
        RunMetrics runMetrics = new RunMetrics(metrics.registry(), runServices.memory(), metricsRoute::framesOf);
        Runs runs = new Runs(bus, runServices, runMetrics, peers, workerCount(settings));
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

        Library library = new Library(vertx, sql, runs, runServices, limits);
        closeLater.accept(library);
        Fleet fleet = new Fleet(vertx, sql, runServices.runs(), runServices.memory());
        closeLater.accept(fleet);
        Admission admission = admission(sql, runs, settings);
        return new Features(
                sql,
                runs,
                new WatchRoute(bus, runs, admission),
                populations,
                lab,
                library,
                fleet,
                metricsRoute,
                admission);
    }

    /** The pages come last, and need no rule: they are the same files for everyone. */
    List<Consumer<Router>> routes(Vertx vertx, Settings settings, SignInLinks links) {
        JsonBody body = new JsonBody(settings.get(Setting.MAX_MESSAGE_BYTES));
        StudyRoutes studies = new StudyRoutes(lab, body);
        Optional<OpenId> provider = settings.get(Setting.OIDC_ISSUER)
                .map(issuer -> new OpenId(
                        vertx, issuer, settings.get(Setting.OIDC_CLIENT_ID), settings.get(Setting.OIDC_CLIENT_SECRET)));
        List<Consumer<Router>> routes = List.of(
                new SessionRoutes(admission, links, provider, body)::mount,
                new ProjectRoutes(admission.projects(), admission.callers().keys(), body)::mount,
                new SharingRoutes(admission.things(), lab.studies(), body)::mount,
                new InventoryRoutes(new Inventory(sql), body)::mount,
                new StreamRoute(runs, StreamLimits.of(settings), admission, settings.get(Setting.ALLOW_ORIGIN))::mount,
                new RunRoutes(runs, lab.erasure())::mount,
                new SystemEvidenceRoute(runs, admission.callers().keys(), new RecordingStore(sql))::mount,
                new RunAnalysisRoutes(lab.runAnalyses())::mount,
                watching::mount,
                new QrCodeRoute(settings.get(Setting.ALLOW_ORIGIN))::mount,
                new DeviceRoute(populations, body)::mount,
                new PopulationRoutes(populations)::mount,
                new CaptureRoute(lab)::mount,
                studies::mount,
                new ArticleRoutes(lab)::mount,
                new PostRoutes(lab.runAnalyses(), lab.studies())::mount,
                new LibraryRoutes(library, lab, body)::mount,
                new ViewRoutes(library, lab, body)::mount,
                new FleetRoutes(fleet)::mount,
                new HealthRoutes(sql)::mount,
                settings.get(Setting.METRICS_PORT).isEmpty() ? metrics::mount : router -> {});
        return List.of(
                router -> admission.mount(router, routes),
                new PreviewRoutes(admission, runs, lab.studies())::mount,
                new Pages(settings.get(Setting.VISITORS))::mount);
    }

    private static Admission admission(Sql sql, Runs runs, Settings settings) {
        Optional<Token> operatorToken = settings.get(Setting.OPERATOR_TOKEN);
        Callers callers = new Callers(
                operatorToken,
                settings.get(Setting.READ_TOKEN),
                new Keys(sql),
                new Sessions(sql, operatorToken, settings.get(Setting.SESSION_LIFETIME)));
        return new Admission(
                callers, new Things(sql, runs), new Projects(sql), new Rights(settings.get(Setting.VISITORS)));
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

    private static int workerCount(Settings settings) {
        int wanted = settings.get(Setting.WORKERS);
        return wanted > 0 ? wanted : Runtime.getRuntime().availableProcessors();
    }
}
