package dev.frametail.diagnosis;

import org.jspecify.annotations.Nullable;

/**
 * The spikes that have one cause and one culprit.
 *
 * @param culprit null for those of the cause that name none
 * @param certain how many of the spikes have a cause that is certain
 * @param lostMs their time beyond that of as many usual frames
 */
public record LostTime(
        Cause cause, @Nullable String culprit, int spikes, int certain, double lostMs, double longestMs) {
    public LostTime plus(LostTime other) {
        return new LostTime(
                cause,
                culprit,
                spikes + other.spikes,
                certain + other.certain,
                Rounding.rounded(lostMs + other.lostMs),
                Math.max(longestMs, other.longestMs));
    }

    public LostTime unnamed() {
        return new LostTime(cause, null, spikes, certain, lostMs, longestMs);
    }

    /** What two must share to be added up. */
    public String group() {
        return culprit == null ? cause.toString() : cause + " " + Culprit.identity(culprit);
    }
}
