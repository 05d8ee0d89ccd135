package dev.frametail.load;

/** How long something took, over all batches. */
public record Delays(long count, double medianMs, double p99Ms, double worstMs) {}
