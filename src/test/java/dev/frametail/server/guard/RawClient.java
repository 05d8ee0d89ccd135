package dev.frametail.server.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;

/** A client on a bare loopback socket, for behaviour that no library would allow. */
final class RawClient implements AutoCloseable {
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int PING = 9;

    private final Socket socket = new Socket();
    private final InputStream in;

    RawClient(int port) throws IOException {
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(30_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        in = new BufferedInputStream(socket.getInputStream());
    }

    /** Asks for the stream, and gives the answer's head. */
    String upgrade(String... headers) throws IOException {
        askToUpgrade(headers);
        return readHead();
    }

    void askToUpgrade(String... headers) throws IOException {
        askToUpgradeAt("localhost", headers);
    }

    void askToUpgradeAt(String host, String... headers) throws IOException {
        send("GET /api/v1/stream HTTP/1.1\r\nHost: " + host + "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                + String.join("\r\n", headers) + (headers.length > 0 ? "\r\n" : "") + "\r\n");
    }

    String readHead() throws IOException {
        StringBuilder head = new StringBuilder();

        for (int next = in.read();
                next >= 0 && !head.append((char) next).toString().endsWith("\r\n\r\n"); ) {
            next = in.read();
        }
        return head.toString();
    }

    void skip(long bytes) throws IOException {
        in.skipNBytes(bytes);
    }

    static byte[] frame(int opcode, byte[] payload) {
        ByteBuffer frame = ByteBuffer.allocate(payload.length + (payload.length < 126 ? 6 : 14))
                .put((byte) (0x80 | opcode));
        if (payload.length < 126) {
            frame.put((byte) (0x80 | payload.length));
        } else {
            frame.put((byte) 0xFF).putLong(payload.length);
        }
        return frame.putInt(0).put(payload).array();
    }

    /** Sends a start, and gives the first answer. */
    String start() throws IOException {
        send(frame(TEXT, "{\"type\":\"start\"}".getBytes(UTF_8)));

        int length = in.readNBytes(2)[1];
        return new String(
                in.readNBytes(
                        length < 126
                                ? length
                                : ByteBuffer.wrap(in.readNBytes(2)).getShort()),
                UTF_8);
    }

    void send(String text) throws IOException {
        send(text.getBytes(UTF_8));
    }

    void send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** Waits for the server to close the connection. */
    boolean isClosedByServer() throws IOException {
        return in.read() < 0;
    }

    String readUntilClosed() throws IOException {
        return new String(in.readAllBytes(), UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
