package dev.frametail.analysis.change;

import dev.frametail.diagnosis.Spike;

/**
 * A spike of the candidate that the baseline has no match for. One that comes in a single run may well be chance.
 *
 * @param run the name of the run in which it was longest
 * @param spike its frame and time count from the start of that run's log, as in the run's own diagnosis
 * @param inRuns the candidate's runs that have it, out of {@code ofRuns}
 */
public record NewSpike(String run, Spike spike, int inRuns, int ofRuns) {
    /** Whether most of the candidate's runs have it, and at least two. */
    public boolean recurs() {
        return inRuns > 1 && 2 * inRuns > ofRuns;
    }
}
