/** The method: trimming, checks, pooling and the comparison of groups. */
@NullMarked
package dev.frametail.capture.study;

import org.jspecify.annotations.NullMarked;
