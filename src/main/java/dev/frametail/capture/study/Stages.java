package dev.frametail.capture.study;

import dev.frametail.stats.Stats;

/** The figures of all frames, of those in the scene, and of those less the outliers. {@code trimmed} is the headline. */
public record Stages(Stats raw, Stats trimmed, Stats cleaned) {}
