package dev.frametail.client;

import dev.frametail.stats.Stats;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Any message from the server. A field that its type does not have is null, or 0. */
record Message(
        @Nullable String type,
        @Nullable String run,
        @Nullable String token,
        long received,
        long durable,
        int maxMessageBytes,
        @Nullable Stats stats,
        @Nullable String code,
        @Nullable String message) {

    boolean is(String wanted) {
        return wanted.equals(type);
    }

    boolean refuses(String withCode) {
        return is("error") && withCode.equals(code);
    }

    <T> T require(@Nullable T field) throws IOException {
        if (field == null) {
            throw new IOException("the server's '" + type + "' lacks a field");
        }
        return field;
    }
}
