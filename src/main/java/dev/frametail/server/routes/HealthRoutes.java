package dev.frametail.server.routes;

import dev.frametail.database.Sql;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.Problem;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Live: the process answers. Ready: so does its database. */
public final class HealthRoutes {
    private static final Map<String, String> UP = Map.of("status", "UP");
    private static final long DATABASE_DEADLINE_SECONDS = 2;

    private final Sql sql;

    public HealthRoutes(Sql sql) {
        this.sql = sql;
    }

    public void mount(Router router) {
        router.get("/health/live").handler(request -> request.json(UP));
        router.get("/health/ready").handler(request -> Json.respond(request, 200, ready()));
    }

    private Future<?> ready() {
        return sql.update("SELECT")
                .timeout(DATABASE_DEADLINE_SECONDS, TimeUnit.SECONDS)
                .map(UP)
                .recover(failure -> Future.failedFuture(new Problem(503, "The database is not answering.")));
    }
}
