package dev.frametail.record.linux;

import com.sun.jna.Function;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A connection to a Unix socket that has a name but no file, which Java cannot address. No call waits. */
final class AbstractSocket implements AutoCloseable {
    private static final short AF_UNIX = 1;
    private static final int STREAM_NONBLOCK_CLOEXEC = 0x1 | 0x800 | 0x80000;
    private static final int MOST_BYTES = 1024;

    private final int descriptor;

    private AbstractSocket(int descriptor) {
        this.descriptor = descriptor;
    }

    /** Null if nothing listens under that name. */
    static @Nullable AbstractSocket connect(String name) {
        byte[] path = ("\0" + name).getBytes(StandardCharsets.UTF_8);
        byte[] address = ByteBuffer.allocate(Short.BYTES + path.length)
                .order(ByteOrder.nativeOrder())
                .putShort(AF_UNIX)
                .put(path)
                .array();
        AbstractSocket socket = new AbstractSocket(call("socket", (int) AF_UNIX, STREAM_NONBLOCK_CLOEXEC, 0));
        if (call("connect", socket.descriptor, address, address.length) == 0) {
            return socket;
        }
        socket.close();
        return null;
    }

    /** What has come since the last call, or null once the other end has closed. */
    @Nullable
    String read() {
        byte[] bytes = new byte[MOST_BYTES];
        int count = call("read", descriptor, bytes, (long) bytes.length);
        return count == 0 ? null : new String(bytes, 0, Math.max(0, count), StandardCharsets.UTF_8);
    }

    void write(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        call("write", descriptor, bytes, (long) bytes.length);
    }

    @Override
    public void close() {
        call("close", descriptor);
    }

    private static int call(String function, Object... arguments) {
        return Function.getFunction("c", function).invokeInt(arguments);
    }
}
