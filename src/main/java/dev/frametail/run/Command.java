package dev.frametail.run;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a socket asks of the worker that owns its run. Each but {@link Leave} gets exactly one reply. */
public sealed interface Command {
    UUID run();

    Mailbox client();

    record Start(UUID run, Mailbox client, RunOptions options, boolean store) implements Command {}

    /** {@code fromSecond} is the first point of the timeline that the client lacks, if it says so */
    record Resume(
            UUID run, Mailbox client, Token token, @Nullable Integer fromSecond) implements Command {}

    record Batch(UUID run, Mailbox client, long offset, long[] intervalsNanos) implements Command {}

    /** {@code offset} is how many intervals the run must have; 0 if the client does not say. */
    record Finish(UUID run, Mailbox client, long offset) implements Command {}

    record Annotate(UUID run, Mailbox client, Note note) implements Command {}

    /** The socket has closed. */
    record Leave(UUID run, Mailbox client) implements Command {}
}
