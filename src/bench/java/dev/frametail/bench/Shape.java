package dev.frametail.bench;

import dev.frametail.analysis.Runs;
import dev.frametail.load.SyntheticFrames;
import dev.frametail.stats.Nanos;
import java.util.Arrays;
import java.util.Random;

/** Synthetic frame times. */
public enum Shape {
    /** A few hundred distinct values. */
    BROWSER,
    /** Nearly all distinct. */
    GAME;

    long[] nanos(int frames) {
        Random random = new Random(1);
        return Arrays.stream(this == BROWSER ? SyntheticFrames.browser(random, frames) : Runs.game(random, 8, frames))
                .mapToLong(Nanos::fromMs)
                .toArray();
    }
}
