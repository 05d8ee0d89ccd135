package dev.frametail.server.guard;

import io.netty.channel.Channel;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Bounds how many connections there are, and the bytes in transit on them: messages half received, answers not yet read.
 *
 * <p>At either bound the oldest offender is closed, not the newcomer. Otherwise whoever came first and then sat still
 * could keep everyone else out.
 */
public final class Connections {
    /** A holding under this is part of what any connection costs. */
    public static final int SMALL_BYTES = 16 * 1024;

    private final int most;
    private final long transitBytes;
    private final Set<Channel> withoutRun = new LinkedHashSet<>();
    private final Set<Channel> withRun = new HashSet<>();
    private final Map<Holding, Long> holdings = new LinkedHashMap<>();
    private long heldBytes;

    /** Bytes that wait for one connection's peer. For that connection's event loop alone. */
    public final class Holding {
        private final Channel channel;
        private boolean counted;

        private Holding(Channel channel) {
            this.channel = channel;
        }

        public void resize(long bytes) {
            if (counted || bytes > SMALL_BYTES) {
                counted = bytes > SMALL_BYTES;
                count(this, counted ? bytes : 0);
            }
        }
    }

    public Connections(int most, long transitBytes) {
        this.most = most;
        this.transitBytes = transitBytes;
    }

    /** Vert.x has no public way to count a connection's bytes, or to close it without first waiting for its peer. */
    static Channel channelOf(HttpConnection connection) {
        return ((ConnectionBase) connection).channel();
    }

    static void drop(Channel channel) {
        channel.eventLoop().execute(() -> channel.unsafe().close(channel.voidPromise()));
    }

    public synchronized void opened(HttpConnection connection) {
        Channel channel = channelOf(connection);
        withoutRun.add(channel);
        var unused = channel.closeFuture().addListener(closed -> forget(channel));
        if (withoutRun.size() + withRun.size() > most) {
            Channel oldest = withoutRun.iterator().next();
            withoutRun.remove(oldest);
            drop(oldest);
        }
    }

    /** From now on the connection is never closed to make room for another. */
    synchronized void hasRun(Channel channel) {
        if (withoutRun.remove(channel)) {
            withRun.add(channel);
        }
    }

    Holding holding(Channel channel) {
        return new Holding(channel);
    }

    private synchronized void forget(Channel channel) {
        withoutRun.remove(channel);
        withRun.remove(channel);
        release(channel);
    }

    private synchronized void count(Holding holding, long bytes) {
        Long before = bytes == 0 || !holding.channel.isOpen() ? holdings.remove(holding) : holdings.put(holding, bytes);
        heldBytes += holdings.getOrDefault(holding, 0L) - (before == null ? 0 : before);
        while (heldBytes > transitBytes && holdings.size() > 1) {
            Channel oldest = holdings.keySet().iterator().next().channel;
            release(oldest);
            drop(oldest);
        }
    }

    private void release(Channel channel) {
        holdings.entrySet().removeIf(held -> {
            boolean isIts = held.getKey().channel.equals(channel);
            heldBytes -= isIts ? held.getValue() : 0;
            return isIts;
        });
    }
}
