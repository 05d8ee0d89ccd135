package dev.frametail.run;

import java.time.Instant;
import java.util.UUID;

/** The part of a run that never changes. */
public record RunHeader(UUID id, byte[] tokenHash, Instant startedAt, RunOptions options) {}
