package dev.frametail.server.guard;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import java.util.concurrent.TimeUnit;

/**
 * Counts a WebSocket's bytes from their arrival until their message has been dealt with. Left alone, Vert.x would queue
 * sixteen of the largest messages behind a paused socket, and answer pings without end to a client that never reads.
 */
public final class Inflow extends ChannelInboundHandlerAdapter {
    /** The longest header of a frame. */
    private static final int FRAMING_BYTES = 14;
    /** Room for the reads that are under way when reading stops, and for a message's further frames' headers. */
    private static final int SLACK_BYTES = 256 * 1024;

    private final Channel channel;
    private final Connections.Holding holding;
    private final long messageBytes;
    private long heldBytes;
    private boolean isWorking;
    private boolean stopped;
    private long messages;

    private Inflow(Channel channel, Connections.Holding holding, long messageBytes) {
        this.channel = channel;
        this.holding = holding;
        this.messageBytes = messageBytes;
    }

    static Inflow on(Channel channel, Connections.Holding holding, long messageBytes) {
        Inflow inflow = new Inflow(channel, holding, messageBytes);
        ChannelHandlerContext tls = channel.pipeline().context(SslHandler.class);
        if (tls == null) {
            channel.pipeline().addFirst(inflow);
        } else {
            channel.pipeline().addAfter(tls.name(), null, inflow);
        }
        return inflow;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        heldBytes += bytes instanceof ByteBuf buffer ? buffer.readableBytes() : 0;
        context.fireChannelRead(bytes);
        holding.resize(heldBytes);
        if (isWorking && heldBytes > Connections.SMALL_BYTES) {
            stopped = true;
            channel.config().setAutoRead(false);
        } else if (heldBytes > 2 * messageBytes + SLACK_BYTES) {
            Connections.drop(channel);
        }
    }

    /** A message has come whole. Reading goes on only a little further until it is {@link #done}. */
    public void working() {
        isWorking = true;
        messages++;
    }

    public void done(int bytes) {
        isWorking = false;
        heldBytes = Math.max(0, heldBytes - bytes - FRAMING_BYTES);
        holding.resize(heldBytes);
        if (stopped) {
            // Whether a whole message is still queued shows only in whether Vert.x now delivers one.
            long seen = messages;
            var unused = channel.eventLoop().schedule(() -> readOnUnlessBusy(seen), 1, TimeUnit.MILLISECONDS);
        }
    }

    private void readOnUnlessBusy(long messagesSeen) {
        if (messages == messagesSeen) {
            stopped = false;
            channel.config().setAutoRead(true);
        }
    }
}
