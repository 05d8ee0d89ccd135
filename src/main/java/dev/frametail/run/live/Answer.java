package dev.frametail.run.live;

import dev.frametail.run.Provenance;
import dev.frametail.run.Refusal;
import dev.frametail.run.Token;
import dev.frametail.stats.Second;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a worker tells a socket. docs/protocol.md has the meaning of each field. */
public sealed interface Answer {
    record Started(UUID run, Token token) implements Answer {}

    /** {@code provenance} and {@code stored} are for the socket, and are not sent on. */
    record Resumed(long received, long durable, Provenance provenance, boolean stored) implements Answer {}

    record Progress(
            long received,
            long durable,
            Stats stats,
            @Nullable Long missedRefreshes,
            List<Second> seconds) implements Answer {

        /** These figures, with the counts of a newer answer. */
        public Progress updatedBy(Ack newer) {
            return new Progress(newer.received(), newer.durable(), stats, missedRefreshes, seconds);
        }

        /** This answer, with the timeline points of an older one that was never sent. */
        public Progress mergedWith(Progress older) {
            if (seconds.isEmpty()) {
                return new Progress(received, durable, stats, missedRefreshes, older.seconds);
            }
            List<Second> all = new ArrayList<>(older.seconds);
            all.addAll(seconds);
            return new Progress(received, durable, stats, missedRefreshes, all);
        }
    }

    /** A {@link Progress} without figures. */
    record Ack(long received, long durable) implements Answer {}

    record Result(UUID run, Stats stats, @Nullable Long missedRefreshes, List<Second> seconds) implements Answer {}

    record Refused(Refusal refusal) implements Answer {}

    /** This node no longer owns the run; the client should reconnect and resume. */
    record Moved() implements Answer {}
}
