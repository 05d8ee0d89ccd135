package dev.frametail.server.http;

import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.Callable;

/** A CSV file sent a part at a time, so that neither its size nor a slow reader costs memory. */
public final class Download {
    private final RoutingContext request;

    private Download(RoutingContext request) {
        this.request = request;
    }

    /** The file's name must be the server's own text, never a user's. */
    public static Download csv(RoutingContext request, String fileName, String header) {
        request.response()
                .setChunked(true)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/csv; charset=utf-8")
                .putHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + fileName + "\"")
                .write(header + "\n");
        return new Download(request);
    }

    /** Makes the rows off the event loop, and completes once they are on their way. */
    public Future<Void> write(Callable<String> rows) {
        return request.vertx().executeBlocking(rows, false).compose(request.response()::write);
    }

    public Future<Void> end() {
        return request.response().end();
    }
}
