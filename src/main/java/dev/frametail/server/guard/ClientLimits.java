package dev.frametail.server.guard;

import dev.frametail.run.Refusal;
import io.netty.channel.Channel;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The limits on one request, or on the WebSocket that it upgrades to. Exceeding one throws a {@code Refusal}. */
public final class ClientLimits {
    private static final String KEY = ClientLimits.class.getName();

    private final Guards guards;
    private final Channel channel;
    private final Optional<String> client;
    private boolean countedAsStream;

    private ClientLimits(Guards guards, Channel channel, Optional<String> client) {
        this.guards = guards;
        this.channel = channel;
        this.client = client;
    }

    static void attach(RoutingContext request, Guards guards, Optional<String> client) {
        request.put(
                KEY,
                new ClientLimits(guards, Connections.channelOf(request.request().connection()), client));
    }

    public static ClientLimits of(RoutingContext request) {
        return request.get(KEY);
    }

    /** Counts a new run, upload, study or device test against the client's rate limit. */
    public void countRequest() {
        client.ifPresent(guards.rateLimiter()::take);
    }

    /** For a stream or an upload. {@code project} is null for a visitor's, which has less room. */
    public void requireStorageFor(@Nullable String project) {
        guards.storage().requireSpace(project == null);
    }

    public void requireStorageForVisitorsBatch() {
        guards.storage().requireSpaceForVisitorsBatch();
    }

    public void countDevice(String submission) {
        client.ifPresent(address -> guards.devices().take(address, submission));
    }

    public void requireStorageForDevice() {
        guards.storage().requireSpace(false);
    }

    /** Counts a refused key like a request, and says whether the client is within its limit, so that nobody floods the log. */
    public boolean countRefusal() {
        try {
            countRequest();
            return true;
        } catch (Refusal overLimit) {
            return false;
        }
    }

    /** Counts the connection as one of the address's streams, until it closes. */
    public void countStream() {
        if (countedAsStream) {
            return;
        }
        client.ifPresent(address -> {
            guards.rateLimiter().openStream(address);
            var unused = channel.closeFuture()
                    .addListener(closed -> guards.rateLimiter().closeStream(address));
        });
        countedAsStream = true;
    }

    /** For a connection that carries a run: it is no longer closed to make room for another. */
    public void protectFromEviction() {
        guards.connections().protectFromEviction(channel);
    }

    public Connections.ByteCounter newByteCounter() {
        return guards.connections().newByteCounter(channel);
    }

    /** Counts a response's bytes as in transit until they are written. */
    public <T> Future<T> countUntilWritten(Future<T> written, long bytes) {
        if (bytes <= Connections.SMALL_BYTES) {
            return written;
        }
        Connections.ByteCounter bytesInTransit = newByteCounter();
        bytesInTransit.set(bytes);
        return written.andThen(outcome -> bytesInTransit.set(0));
    }

    public ReadLimiter limitReads(int messageBytes) {
        return ReadLimiter.on(channel, newByteCounter(), messageBytes);
    }
}
