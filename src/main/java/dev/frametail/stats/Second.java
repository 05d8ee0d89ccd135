package dev.frametail.stats;

/** One point of a timeline: the frames that ended in one second. With none, {@code fps} and {@code worstMs} are 0. */
public record Second(int second, int frames, double fps, double worstMs) {}
