package dev.frametail.run;

import dev.frametail.database.Sql;
import java.util.Locale;
import org.slf4j.LoggerFactory;

/** Something that a client asked for and does not get. The message is for the client and names the cause. */
public final class Refusal extends RuntimeException {
    private final Code code;

    public enum Code {
        BAD_MESSAGE,
        NOT_STARTED,
        GAP,
        FORBIDDEN,
        TOO_LARGE,
        RATE_LIMITED,
        OVERLOADED,
        FINISHED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public Refusal(Code code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    /** A wrong token and an unknown run get the same answer, so that ids cannot be probed. */
    public static Refusal noSuchRun() {
        return new Refusal(Code.FORBIDDEN, "There is no run with this id and token.");
    }

    /** What a client is told of a failure, which is never its internals. */
    public static Refusal of(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof Sql.Failure) {
            LoggerFactory.getLogger(Refusal.class).debug("A statement failed: {}", failure.getMessage());
            return new Refusal(Code.OVERLOADED, "The database is not answering. Try again shortly.");
        }
        LoggerFactory.getLogger(Refusal.class).error("A request failed", failure);
        return new Refusal(Code.OVERLOADED, "The server could not do this. Try again shortly.");
    }

    public Code code() {
        return code;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
