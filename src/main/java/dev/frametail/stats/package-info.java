/** The exact distribution of frame intervals, and every figure that is read from it. Knows nothing else. */
@NullMarked
package dev.frametail.stats;

import org.jspecify.annotations.NullMarked;
