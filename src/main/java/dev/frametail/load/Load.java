package dev.frametail.load;

import dev.frametail.stats.Nanos;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.http.WebSocketConnectOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One load, in steps that each block: open, send, finish. Closing it deletes the synthetic runs that it stored. */
public final class Load implements AutoCloseable {
    private static final int AT_ONCE = 100;
    private static final long PATIENCE_SECONDS = 30;
    /** Long enough for the last batches to be answered, and to be reported durable. */
    private static final long SETTLE_MILLIS = 2200;

    private final LoadPlan plan;
    // A generator that falls behind shows in the delays; Vert.x would also fill the terminal with warnings.
    private final Vertx vertx = Vertx.vertx(new VertxOptions().setMaxEventLoopExecuteTime(Long.MAX_VALUE));
    private final Context loop = vertx.getOrCreateContext();
    private final WebSocketClient sockets;
    private final LoadStream.Shared shared =
            new LoadStream.Shared(new SyntheticFrames(), new Stopwatch(), new Stopwatch());
    private final List<LoadStream> streams = new ArrayList<>();
    private final Promise<Void> cutShort = Promise.promise();
    private long answeredInTime;
    private long nextBatch;
    private @Nullable String firstFailure;

    public Load(LoadPlan plan) {
        this.plan = plan;
        this.sockets = vertx.createWebSocketClient(
                new WebSocketClientOptions().setMaxConnections(plan.streams()).setClosingTimeout(1));
    }

    /** Says whether every stream started. It stops trying at the first that does not. */
    public boolean open() {
        await(() -> inTurns(
                plan.streams(), number -> firstFailure != null ? Future.succeededFuture() : openStream(number)));
        return firstFailure == null;
    }

    public void send() {
        await(() -> {
            long startNanos = System.nanoTime();
            long warmNanos = startNanos + plan.warmUpSeconds() * Nanos.PER_SECOND;
            shared.answered().countFrom(warmNanos);
            shared.durable().countFrom(warmNanos);
            streams.forEach(stream -> stream.runFlatOut(plan.flatOut()));
            long pacer = vertx.setPeriodic(plan.flatOut() ? Integer.MAX_VALUE : 1, tick -> sendWhatIsDue(startNanos));
            return Future.any(vertx.timer(plan.allSeconds(), TimeUnit.SECONDS), cutShort.future())
                    .compose(over -> {
                        answeredInTime = shared.answered().count();
                        streams.forEach(stream -> stream.runFlatOut(false));
                        return vertx.timer(SETTLE_MILLIS).andThen(settled -> vertx.cancelTimer(pacer));
                    });
        });
    }

    /** Ends the step that is under way soon, as a failure. Any thread may call it. */
    public void interrupt() {
        loop.runOnContext(nothing -> {
            firstFailure = "the load was interrupted";
            cutShort.tryComplete();
        });
    }

    public LoadResult finish() {
        await(() -> inTurns(streams.size(), number -> streams.get(number).finish()));
        return new LoadResult(
                plan.streams(),
                shared.answered().count(),
                (double) answeredInTime / plan.seconds(),
                shared.answered().delays(),
                shared.durable().delays(),
                (int) streams.stream().filter(LoadStream::isExact).count(),
                firstFailure);
    }

    @Override
    public void close() {
        if (plan.store()) {
            HttpClient http = vertx.createHttpClient();
            await(() -> inTurns(
                    streams.size(),
                    number -> http.request(new RequestOptions()
                                    .setMethod(HttpMethod.DELETE)
                                    .setAbsoluteURI(plan.url("/api/v1/runs/"
                                            + streams.get(number).identity().getString("run")))
                                    .putHeader(
                                            "Authorization",
                                            "Bearer "
                                                    + streams.get(number)
                                                            .identity()
                                                            .getString("token")))
                            .compose(request -> request.send().compose(response -> response.end()))));
        }
        vertx.close().await();
    }

    private Future<?> openStream(int number) {
        return sockets.connect(new WebSocketConnectOptions()
                        .setAbsoluteURI(plan.url("/api/v1/stream").replaceFirst("^http", "ws"))
                        .setAllowOriginHeader(false)
                        .setSsl(plan.isSecure()))
                .compose(socket -> {
                    LoadStream stream = new LoadStream(number, socket, shared);
                    return stream.start(plan.store()).map(started -> streams.add(stream));
                });
    }

    /** The streams' batches are spread evenly over each second, and are sent when due whatever has been answered. */
    private void sendWhatIsDue(long startNanos) {
        for (; nextBatch < (long) streams.size() * plan.allSeconds(); nextBatch++) {
            long due = startNanos + nextBatch * Nanos.PER_SECOND / streams.size();
            if (due - System.nanoTime() > 0) {
                return;
            }
            streams.get((int) (nextBatch % streams.size())).send(due);
        }
    }

    /** Does a step for each number, a hundred at a time. After a failure nobody waits long, so a dead server cannot hold it up. */
    private Future<?> inTurns(int count, IntFunction<Future<?>> step) {
        Promise<Void> done = Promise.promise();
        turn(0, count, step, done);
        return done.future();
    }

    private void turn(int from, int count, IntFunction<Future<?>> step, Promise<Void> done) {
        List<Future<?>> steps = IntStream.range(from, Math.min(count, from + AT_ONCE))
                .<Future<?>>mapToObj(step)
                .toList();
        Future.join(steps)
                .timeout(firstFailure == null ? PATIENCE_SECONDS : 1, TimeUnit.SECONDS)
                .onComplete(outcome -> {
                    if (outcome.failed() && firstFailure == null) {
                        firstFailure = String.valueOf(outcome.cause().getMessage());
                    }
                    if (from + AT_ONCE < count) {
                        loop.runOnContext(nothing -> turn(from + AT_ONCE, count, step, done));
                    } else {
                        done.complete();
                    }
                });
    }

    private void await(Supplier<Future<?>> step) {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        loop.runOnContext(nothing -> Future.succeededFuture()
                .compose(start -> step.get().map(true))
                .onComplete(ended::complete, ended::completeExceptionally));
        ended.join();
    }
}
