package dev.frametail.server.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import dev.frametail.lab.NoSuchStudyException;
import dev.frametail.project.Denial;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Choice;
import dev.frametail.run.Refusal;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A request that is not served, and why. Thrown or passed to {@code fail}, it becomes {@code application/problem+json}. */
public final class Problem extends RuntimeException {
    private final int status;
    private final String code;

    private final @Nullable BadInputException unreadable;

    private record Body(
            String title,
            int status,
            String code,
            String detail,
            @JsonInclude(Include.NON_EMPTY) List<String> options,
            @JsonInclude(Include.NON_EMPTY) List<BadInputException.Column> columns,
            @JsonInclude(Include.NON_EMPTY) List<Choice> choices) {}

    public Problem(int status, String detail) {
        this(status, codeOf(status), detail);
    }

    public Problem(int status, String code, String detail) {
        this(status, code, detail, null);
    }

    private Problem(int status, String code, String detail, @Nullable BadInputException unreadable) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
        this.unreadable = unreadable;
    }

    /** The router's handler for every failure. */
    public static void respond(RoutingContext request) {
        HttpServerResponse response = request.response();
        if (response.closed() || response.ended()) {
            return;
        }
        Problem problem = of(request);
        if (response.headWritten()) {
            // Reset the connection, so that a partial download does not look complete.
            response.reset();
            return;
        }
        if (problem.status == 401) {
            response.putHeader("WWW-Authenticate", "Bearer");
        } else if (problem.status == 429 || problem.status == 503) {
            response.putHeader(HttpHeaders.RETRY_AFTER, "5");
        }
        String title = HttpResponseStatus.valueOf(problem.status).reasonPhrase();
        response.headers().remove(HttpHeaders.CONTENT_DISPOSITION);
        response.setStatusCode(problem.status)
                .putHeader(HttpHeaders.CONTENT_TYPE, "application/problem+json")
                .end(Json.encode(problem.body(title)));
    }

    private Body body(String title) {
        String detail = String.valueOf(getMessage());
        return unreadable == null
                ? new Body(title, status, code, detail, List.of(), List.of(), List.of())
                : new Body(
                        title, status, code, detail, unreadable.options(), unreadable.columns(), unreadable.choices());
    }

    private static Problem of(RoutingContext request) {
        Throwable failure = request.failure();
        if (failure instanceof Problem problem) {
            return problem;
        }
        if (failure instanceof BadInputException unreadable) {
            String detail = String.valueOf(failure.getMessage());
            return switch (unreadable.kind()) {
                case NO_FRAMES -> new Problem(422, "no-frames", detail, unreadable);
                case INVALID -> new Problem(422, codeOf(422), detail, unreadable);
                case TOO_LARGE -> new Problem(413, detail);
            };
        }
        if (failure instanceof Denial denial) {
            int status = switch (denial.reason()) {
                case UNIDENTIFIED -> 401;
                case FORBIDDEN -> 403;
                case HIDDEN -> 404;
            };
            return new Problem(status, String.valueOf(denial.getMessage()));
        }
        if (failure instanceof NoSuchStudyException) {
            return new Problem(404, String.valueOf(failure.getMessage()));
        }
        if (failure == null || request.statusCode() < 500) {
            int status = Math.max(400, request.statusCode());
            return new Problem(
                    status,
                    switch (status) {
                        case 404 -> "There is nothing at this address.";
                        case 405 -> "This address does not take this method.";
                        default -> "The request is malformed.";
                    });
        }
        Refusal refusal = Refusal.of(failure);
        return new Problem(statusOf(refusal.code()), refusal.reason());
    }

    /** Uses the stream protocol's error code where it has one for the same cause. */
    private static String codeOf(int status) {
        return switch (status) {
            case 413 -> Refusal.Code.TOO_LARGE.toString();
            case 422 -> "invalid";
            case 429 -> Refusal.Code.RATE_LIMITED.toString();
            case 503 -> Refusal.Code.OVERLOADED.toString();
            default ->
                HttpResponseStatus.valueOf(status)
                        .reasonPhrase()
                        .toLowerCase(Locale.ROOT)
                        .replace(' ', '-');
        };
    }

    private static int statusOf(Refusal.Code code) {
        return switch (code) {
            case BAD_MESSAGE, NOT_STARTED, GAP -> 400;
            case FORBIDDEN -> 403;
            case FINISHED -> 409;
            case TOO_LARGE -> 413;
            case RATE_LIMITED -> 429;
            case OVERLOADED -> 503;
        };
    }
}
