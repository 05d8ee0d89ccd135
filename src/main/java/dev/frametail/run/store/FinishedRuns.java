package dev.frametail.run.store;

import dev.frametail.recording.Recording;
import dev.frametail.run.Refusal;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunLimits;
import dev.frametail.run.RunOptions;
import dev.frametail.run.Token;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores runs that arrive whole, such as a log's. Its methods block, so they are not for a Vert.x thread. */
public final class FinishedRuns {
    private final RunServices services;

    public FinishedRuns(RunServices services) {
        this.services = services;
    }

    /** If this throws, part of the run may be stored: {@link #discard} it. */
    public Token store(UUID id, RunOptions options, Recording recording) {
        return storeIfNew(id, options, recording, null, null).orElseThrow();
    }

    /** The same, but empty if the run's project already has one with this fingerprint. */
    public Optional<Token> storeIfNew(
            UUID id,
            RunOptions options,
            Recording recording,
            @Nullable Instant capturedAt,
            @Nullable String fingerprint) {
        requireWithinLimits(
                recording.frames().samplesNanos(), recording.frames().rows());
        Token token = Token.random();
        Instant now = services.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        if (!services.runs()
                .createFinished(new RunHeader(id, token.hash(), now, options), capturedAt, fingerprint)
                .await()) {
            return Optional.empty();
        }
        services.runs().recordings().save(id, recording);
        return Optional.of(token);
    }

    /** For a run whose id nobody was told. */
    public void discard(UUID id) {
        services.runs().delete(id).await();
    }

    private void requireWithinLimits(long[] samplesNanos, long intervals) {
        RunLimits limits = services.limits();
        if (intervals > limits.maxIntervals()) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    String.format(
                            Locale.ROOT, "A run has at most %,d frames (max-run-frames).", limits.maxIntervals()));
        }
        if (Arrays.stream(samplesNanos).asDoubleStream().sum()
                > limits.maxDuration().toNanos()) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    "A run lasts at most " + limits.maxDuration().toHours()
                            + " hours (max-run-hours). Check the unit.");
        }
    }
}
