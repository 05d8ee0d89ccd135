package dev.frametail.server.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.frametail.server.guard.ClientLimits;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.io.UncheckedIOException;
import java.time.temporal.Temporal;

/** How the server reads and writes JSON. Records go out by their components' names; enums and times as their text. */
public final class Json {
    public static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                    .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
            .registerModule(new SimpleModule().addSerializer(Temporal.class, ToStringSerializer.instance));

    private Json() {}

    public static Buffer encode(Object value) {
        try {
            return Buffer.buffer(MAPPER.writeValueAsBytes(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Answers a request, or fails it. A body can be megabytes, so it is encoded off the event loop. */
    public static void respond(RoutingContext request, int status, Future<?> body) {
        send(request, status, body).onFailure(request::fail);
    }

    /** Completes once the response is queued. Its unwritten bytes count as in transit. */
    public static Future<?> send(RoutingContext request, int status, Future<?> body) {
        return body.compose(value -> request.vertx().executeBlocking(() -> JsonAnswer.of(value), false))
                .onSuccess(answer -> ClientLimits.of(request)
                        .countUntilWritten(
                                answer.send(
                                        request,
                                        request.response()
                                                .setStatusCode(status)
                                                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")),
                                answer.heldBytes()));
    }
}
