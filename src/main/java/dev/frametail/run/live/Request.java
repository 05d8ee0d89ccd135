package dev.frametail.run.live;

import dev.frametail.recording.Mark;
import dev.frametail.recording.Rows;
import dev.frametail.run.Provenance;
import dev.frametail.run.RunOptions;
import dev.frametail.run.Token;
import org.jspecify.annotations.Nullable;

/** A client's message, parsed and checked. Each but {@link Leave} gets exactly one reply. See docs/protocol.md. */
public sealed interface Request {
    /** The socket checks {@code key} and {@code project}, and passes on only what they proved. */
    record Start(
            RunOptions options,
            boolean store,
            StatsRate statsRate,
            @Nullable Token key,
            @Nullable String project) implements Request {
        public Start admitted(Provenance provenance) {
            return new Start(options.with(provenance), store, statsRate, null, null);
        }
    }

    record Resume(String run, Token token, @Nullable Integer fromSecond, StatsRate statsRate) implements Request {}

    record Batch(long offset, Rows rows) implements Request {}

    record AddMark(Mark mark) implements Request {}

    /** {@code offset} is how many intervals the run must have; 0 if the client does not say. */
    record Finish(long offset) implements Request {}

    /** The socket has closed. */
    record Leave() implements Request {}
}
