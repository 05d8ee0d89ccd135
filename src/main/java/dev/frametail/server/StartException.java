package dev.frametail.server;

/** The server cannot start. The message is one line for the operator. */
public final class StartException extends RuntimeException {
    StartException(String message, Throwable cause) {
        super(message, cause);
    }
}
