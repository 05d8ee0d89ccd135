package dev.frametail.server.routes;

import dev.frametail.job.TempFiles;
import dev.frametail.lab.LabLimits;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.guard.Connections;
import dev.frametail.server.http.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.AsyncFile;
import io.vertx.core.file.OpenOptions;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;

/** A request's body on its way to a file, no faster than the disk takes it. It holds no thread while it waits. */
final class Upload {

    /** A body comes in parts of 8 KB, and each write costs a change of threads. */
    private static final int WRITE_BYTES = 64 << 10;

    private final RoutingContext context;
    private final HttpServerRequest request;
    private final LabLimits limits;
    private final Promise<Void> received = Promise.promise();
    private final Connections.ByteCounter bytesInTransit;
    private Buffer unwritten = Buffer.buffer(0);
    private long bytes;

    /** Call it in the request's own handler, before any of the body can pass. */
    Upload(RoutingContext context, LabLimits limits) {
        this.context = context;
        this.request = context.request();
        this.limits = limits;
        this.bytesInTransit = ClientLimits.of(context).newByteCounter();
        request.pause().exceptionHandler(broken -> received.tryFail(new Problem(400, "The upload broke off.")));
    }

    void requireDeclaredSizeFits() {
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > limits.uploadBytes()) {
            throw limits.uploadTooLarge();
        }
    }

    Future<Path> into(TempFiles.Folder folder) {
        Path path = folder.newFile();
        return context.vertx()
                .fileSystem()
                .open(path.toString(), new OpenOptions().setCreateNew(true))
                .recover(failure -> Future.failedFuture(TempFiles.unusable(failure)))
                .compose(file -> receive(file, folder).eventually(file::close))
                .map(path);
    }

    private Future<Void> receive(AsyncFile file, TempFiles.Folder folder) {
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)
                && !context.response().closed()) {
            request.response().writeContinue();
        }
        request.endHandler(end -> {
                    // The end of a refused body can still arrive, when the file is closed.
                    if (!received.future().isComplete()) {
                        flush(file).onSuccess(written -> received.tryComplete());
                    }
                })
                .handler(part -> write(part, file, folder))
                .resume();
        return received.future().andThen(ended -> bytesInTransit.set(0));
    }

    /** While a write is under way, neither the next part nor the end is taken, so no failed write goes unseen. */
    private void write(Buffer part, AsyncFile file, TempFiles.Folder folder) {
        bytes += part.length();
        try {
            if (bytes > limits.uploadBytes()) {
                throw limits.uploadTooLarge();
            }
            folder.count(part.length());
            bytesInTransit.set(unwritten.appendBuffer(part).length());
            if (unwritten.length() >= WRITE_BYTES) {
                request.pause();
                flush(file).onSuccess(written -> request.resume());
            }
        } catch (RuntimeException e) {
            request.pause();
            received.tryFail(e);
        }
    }

    private Future<Void> flush(AsyncFile file) {
        Buffer full = unwritten;
        unwritten = Buffer.buffer(0);
        return file.write(full).onFailure(failure -> received.tryFail(TempFiles.unusable(failure)));
    }
}
