/** The method: trimming, checks, pooling and the comparison of groups. */
@NullMarked
package dev.frametail.analysis;

import org.jspecify.annotations.NullMarked;
