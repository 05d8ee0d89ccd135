package dev.frametail.server.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * An answer's JSON, which is held as gzip if it is large. A client that does not take gzip gets it unpacked a part at a
 * time. So a slow reader holds a fraction of the memory, and is not dropped for holding too much.
 */
final class JsonAnswer extends OutputStream {
    private static final int PART_BYTES = 128 << 10;

    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private @Nullable GZIPOutputStream gzip;
    private long plainBytes;

    private JsonAnswer() {}

    /** Blocks. */
    static JsonAnswer of(Object value) throws IOException {
        try (JsonAnswer answer = new JsonAnswer()) {
            Json.MAPPER.writeValue(answer, value);
            return answer;
        }
    }

    long heldBytes() {
        return held.size();
    }

    /** Completes once all is written, or the client is gone. */
    Future<Void> send(RoutingContext request, HttpServerResponse response) {
        if (gzip == null) {
            return response.end(Buffer.buffer(held.toByteArray()));
        }
        response.headers().add(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        if (takesGzip(request)) {
            return response.putHeader(HttpHeaders.CONTENT_ENCODING, "gzip").end(Buffer.buffer(held.toByteArray()));
        }
        response.putHeader(HttpHeaders.CONTENT_LENGTH, String.valueOf(plainBytes));
        return request.vertx()
                .executeBlocking(() -> new GZIPInputStream(new ByteArrayInputStream(held.toByteArray())), false)
                .compose(plain -> sendRest(plain, request));
    }

    private static boolean takesGzip(RoutingContext request) {
        String accepted = request.request().getHeader(HttpHeaders.ACCEPT_ENCODING);
        return accepted != null && accepted.matches("(?i)(.*[, ])?gzip *(,.*|; *q=(?!0\\.?0* *(,|$)).*)?");
    }

    private static Future<Void> sendRest(InputStream plain, RoutingContext request) {
        return request.vertx()
                .executeBlocking(() -> Buffer.buffer(plain.readNBytes(PART_BYTES)), false)
                .compose(part -> part.length() < PART_BYTES
                        ? request.response().end(part)
                        : request.response().write(part).compose(written -> sendRest(plain, request)));
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        plainBytes += length;
        if (gzip == null && plainBytes > PART_BYTES) {
            byte[] start = held.toByteArray();
            held.reset();
            gzip = new GZIPOutputStream(held, 1 << 16) {
                {
                    // Twice as fast as the usual level, and hardly larger.
                    def.setLevel(3);
                }
            };
            gzip.write(start);
        }
        (gzip == null ? held : gzip).write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
        if (gzip != null) {
            gzip.close();
        }
    }
}
