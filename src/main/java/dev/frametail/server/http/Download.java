package dev.frametail.server.http;

import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** A file sent a part at a time, so that neither its size nor a slow reader costs memory. */
public final class Download {
    private final RoutingContext request;

    private Download(RoutingContext request) {
        this.request = request;
    }

    public static Download csv(RoutingContext request, String fileName, String header) {
        attachment(request, fileName, "text/csv; charset=utf-8")
                .setChunked(true)
                .write(header + "\n");
        return new Download(request);
    }

    /** Completes once the file is sent, or the client is gone. */
    public static Future<Void> file(RoutingContext request, String fileName, String contentType, Path file) {
        return attachment(request, fileName, contentType).sendFile(file.toString());
    }

    /** The file's name must be the server's own text, never a user's. */
    private static HttpServerResponse attachment(RoutingContext request, String fileName, String contentType) {
        return request.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, contentType)
                .putHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + fileName + "\"");
    }

    /** Makes the rows off the event loop, and completes once they are on their way. */
    public Future<Void> write(Callable<String> rows) {
        return request.vertx().executeBlocking(rows, false).compose(request.response()::write);
    }

    public Future<Void> end() {
        return request.response().end();
    }
}
