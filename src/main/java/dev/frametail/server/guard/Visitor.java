package dev.frametail.server.guard;

import io.netty.channel.Channel;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;

/** The guards as they apply to one request, or to the socket that it becomes. Each refusal is thrown as a {@code Refusal}. */
public final class Visitor {
    private static final String KEY = Visitor.class.getName();

    private final Guards guards;
    private final Channel channel;
    private final Optional<String> client;
    private boolean streams;

    private Visitor(Guards guards, Channel channel, Optional<String> client) {
        this.guards = guards;
        this.channel = channel;
        this.client = client;
    }

    static void attach(RoutingContext request, Guards guards, Optional<String> client) {
        request.put(
                KEY, new Visitor(guards, Connections.channelOf(request.request().connection()), client));
    }

    public static Visitor of(RoutingContext request) {
        return request.get(KEY);
    }

    /** Counts a new run, upload, study or device test against the visitor's address. */
    public void startSomething() {
        client.ifPresent(guards.rates()::take);
    }

    public void requireStorage() {
        guards.storage().requireRoom();
    }

    /** Counts the connection as one of the address's streams, until it closes. */
    public void stream() {
        if (streams) {
            return;
        }
        client.ifPresent(address -> {
            guards.rates().openStream(address);
            var unused =
                    channel.closeFuture().addListener(closed -> guards.rates().closeStream(address));
        });
        streams = true;
    }

    /** Keeps the connection from being closed to make room. */
    public void hasRun() {
        guards.connections().hasRun(channel);
    }

    public Connections.Holding holding() {
        return guards.connections().holding(channel);
    }

    /** Counts an answer's bytes until they are written. */
    public <T> Future<T> holdUntil(Future<T> written, long bytes) {
        if (bytes <= Connections.SMALL_BYTES) {
            return written;
        }
        Connections.Holding holding = holding();
        holding.resize(bytes);
        return written.andThen(outcome -> holding.resize(0));
    }

    public Inflow inflow(int messageBytes) {
        return Inflow.on(channel, holding(), messageBytes);
    }
}
