package dev.frametail.run;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Rules;
import dev.frametail.stats.Second;
import dev.frametail.stats.Stats;
import dev.frametail.stats.Tally;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A run as its readers see it.
 *
 * @param format of the log that it came from; null for a stream
 * @param channels their keys
 */
public record RunView(
        UUID id,
        RunState state,
        @Nullable String label,
        Map<String, String> tags,
        Rules rules,
        @Nullable Double refreshHz,
        @Nullable Double clockStepMs,
        Instant startedAt,
        long received,
        Stats stats,
        @Nullable Long missedRefreshes,
        List<Second> seconds,
        @Nullable String format,
        List<Warning> warnings,
        List<String> channels,
        @Nullable String project,
        boolean unverified) {
    /** As a share link shows it: under the link's id, which a page then asks by. */
    public RunView sharedAs(UUID linkId) {
        return new RunView(
                linkId,
                state,
                label,
                tags,
                rules,
                refreshHz,
                clockStepMs,
                startedAt,
                received,
                stats,
                missedRefreshes,
                seconds,
                format,
                warnings,
                channels,
                null,
                unverified);
    }

    public static RunView of(
            RunHeader header,
            RunState state,
            Tally tally,
            Set<Channel> channels,
            @Nullable String format,
            List<Warning> warnings) {
        Stats stats = tally.stats();
        RunOptions options = header.options();
        return new RunView(
                header.id(),
                state,
                options.label(),
                options.tags(),
                options.rules(),
                options.refreshHz(),
                options.clockStepMs(),
                header.startedAt(),
                tally.intervals(),
                stats,
                tally.missedRefreshes(),
                tally.timeline().from(0),
                format,
                Warning.withGaps(
                        channels.contains(Channel.SAMPLE_STEP) ? List.of(Warning.STREAMED_SAMPLES) : warnings,
                        stats.gaps()),
                channels.stream().sorted().map(Channel::key).toList(),
                options.provenance().project(),
                options.provenance().unverified());
    }
}
