package dev.frametail.server.http;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.frametail.server.guard.ClientLimits;
import dev.frametail.server.guard.Connections;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads a request's JSON body into a record. A component is required unless it has {@code @JsonSetter(nulls = SET)}. */
public record JsonBody(int maxBytes, String setting) {
    private static final ObjectMapper READER = Json.MAPPER
            .copy()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

    public JsonBody(int maxBytes) {
        this(maxBytes, "max-message-bytes");
    }

    /** Both the parsing and {@code then} run off the event loop. */
    public <T, R> Future<R> read(RoutingContext request, Class<T> type, Function<T, R> then) {
        return read(request, json -> then.apply(parse(json, type)));
    }

    /** For a body that has a parser of its own, which runs off the event loop. */
    public <R> Future<R> read(RoutingContext request, Function<byte[], R> parser) {
        Connections.ByteCounter bytesInTransit = ClientLimits.of(request).newByteCounter();
        return bytes(request.request(), bytesInTransit)
                .compose(body -> request.vertx().executeBlocking(() -> parser.apply(body.getBytes()), false))
                .andThen(parsed -> bytesInTransit.set(0));
    }

    private Future<Buffer> bytes(HttpServerRequest request, Connections.ByteCounter bytesInTransit) {
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        Promise<Buffer> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        request.exceptionHandler(broken -> whole.tryFail(new Problem(400, "The request broke off.")))
                .endHandler(end -> whole.tryComplete(body))
                .handler(part -> {
                    if (body.length() + part.length() <= maxBytes) {
                        body.appendBuffer(part);
                        bytesInTransit.set(body.length());
                    } else {
                        whole.tryFail(new Problem(
                                413,
                                String.format(Locale.ROOT, "The body has at most %,d bytes (%s).", maxBytes, setting)));
                    }
                });
        return whole.future();
    }

    private static <T> T parse(byte[] body, Class<T> type) {
        try {
            T value = READER.readValue(body, type);
            if (value != null) {
                return value;
            }
        } catch (MismatchedInputException e) {
            if (!e.getPath().isEmpty()) {
                throw new Problem(400, "'" + pathOf(e) + "' is missing, or is not the right kind of value.");
            }
        } catch (IOException e) {
            throw new Problem(400, "The body is not valid JSON.");
        }
        throw new Problem(400, "The body must be one JSON object.");
    }

    private static String pathOf(JsonMappingException mismatch) {
        return mismatch.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(Collectors.joining())
                .substring(1);
    }
}
