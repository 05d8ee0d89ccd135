package dev.frametail.server.guard;

import dev.frametail.project.Inventory;
import dev.frametail.run.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refuses new data while the database is at its cap, or its disk is nearly full. Work in progress may finish.
 *
 * <p>Visitors' streams and uploads stop sooner, so that they cannot crowd out projects and device tests: at their own cap,
 * at {@value #VISITORS_PERCENT}% of the server's, and at twice the free space. Their streams under way are
 * stopped halfway from there to the server's own limits, since a stranger's stream need never finish.
 */
public final class StorageCap {
    private static final Logger LOG = LoggerFactory.getLogger(StorageCap.class);
    private static final int VISITORS_PERCENT = 80;
    private static final int OVERRUN_PERCENT = 10;
    private static final String VISITORS_FULL =
            "Visitors' storage is full (max-visitor-mb). Sign in or send a project's key,"
                    + " or have the operator raise that setting or move runs into a project ('frametail move').";

    private final Inventory inventory;
    private final long capBytes;
    private final long visitorBytes;
    private final Optional<Path> disk;
    private final long minFreeBytes;
    private volatile String whyFull = "";
    private volatile boolean isFullForVisitors;
    private volatile boolean isOverrunByVisitors;

    /** A cap of 0 means no cap. {@code disk} is the embedded database's folder, and empty for an external one. */
    public StorageCap(Inventory inventory, long capBytes, long visitorBytes, Optional<Path> disk, long minFreeBytes) {
        this.inventory = inventory;
        this.capBytes = capBytes;
        this.visitorBytes = LongStream.of(visitorBytes, capBytes / 100 * VISITORS_PERCENT)
                .filter(cap -> cap > 0)
                .min()
                .orElse(0);
        this.disk = disk;
        this.minFreeBytes = minFreeBytes;
    }

    public Future<?> check(Vertx vertx) {
        return vertx.executeBlocking(
                        () -> disk.isPresent() ? Files.getFileStore(disk.get()).getUsableSpace() : Long.MAX_VALUE,
                        false)
                .compose(freeBytes -> checkAll(freeBytes).compose(checked -> checkVisitors(freeBytes)));
    }

    public boolean isFull() {
        return !whyFull.isEmpty();
    }

    void requireSpace(boolean isVisitors) {
        String why = whyFull;
        if (!why.isEmpty()) {
            throw new Refusal(Refusal.Code.OVERLOADED, why + " It stores nothing new until its operator makes room.");
        }
        if (isVisitors && isFullForVisitors) {
            throw new Refusal(Refusal.Code.OVERLOADED, VISITORS_FULL);
        }
    }

    /** For each batch of a visitor's stored run. Clients answer this code by finishing with what they have sent. */
    void requireSpaceForVisitorsBatch() {
        if (isOverrunByVisitors) {
            throw new Refusal(Refusal.Code.TOO_LARGE, VISITORS_FULL);
        }
    }

    private Future<?> checkAll(long freeBytes) {
        Future<String> verdict = freeBytes < minFreeBytes
                ? Future.succeededFuture("The server's disk is nearly full (min-free-mb).")
                : reaches(capBytes, false)
                        .map(isFull -> isFull ? "The server's storage is full (max-storage-mb)." : "");
        return verdict.onSuccess(why -> {
            if (!why.equals(whyFull)) {
                LOG.warn(why.isEmpty() ? "There is room for new data again." : why + " New data is refused.");
            }
            whyFull = why;
        });
    }

    private Future<?> checkVisitors(long freeBytes) {
        return (freeBytes < 2 * minFreeBytes ? Future.succeededFuture(true) : reaches(visitorBytes, true))
                .onSuccess(isFull -> {
                    if (isFull && !isFullForVisitors && !isFull()) {
                        LOG.warn("Visitors' storage is full (max-visitor-mb). Their streams and uploads are refused.");
                    }
                    isFullForVisitors = isFull;
                })
                .compose(isFull -> isFull ? isOverrun(freeBytes) : Future.succeededFuture(false))
                .onSuccess(isOverrun -> isOverrunByVisitors = isOverrun);
    }

    private Future<Boolean> isOverrun(long freeBytes) {
        return freeBytes < minFreeBytes / 2 * 3
                ? Future.succeededFuture(true)
                : reaches(visitorBytes + visitorBytes / 100 * OVERRUN_PERCENT, true);
    }

    private Future<Boolean> reaches(long bytes, boolean ofVisitors) {
        return bytes == 0 ? Future.succeededFuture(false) : inventory.reaches(bytes, ofVisitors);
    }
}
