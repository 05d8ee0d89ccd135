package dev.frametail.diagnosis;

import dev.frametail.recording.Channel;

/**
 * A reading that another one contradicts.
 *
 * @param value the doubted channel's typical value: a share, or for a latency ms
 * @param other what contradicts it, in the unit that the kind gives; NaN if nothing is needed to
 */
public record Doubt(Kind kind, Channel channel, double value, double other) {
    public enum Kind {
        /** The channel adds up to {@code value} times the intervals that hold it. It is left out. */
        LONGER_THAN_FRAMES,
        /** No game is playable with such a latency, so a clock has an offset. It is left out. */
        IMPOSSIBLE_LATENCY,
        /** The load stays near 0 while the card draws {@code other} watts. It is left out. */
        STUCK_LOAD,
        /** GPU busy is far above the load {@code other}. The frame rate holds at a cap, which supports the load. */
        BUSY_ABOVE_LOAD_AT_CAP,
        /** The same, but frames queue up for the card, which supports GPU busy. */
        BUSY_ABOVE_LOAD_WITH_QUEUE,
        /** The same, and nothing supports either, so neither is used. */
        BUSY_ABOVE_LOAD
    }
}
