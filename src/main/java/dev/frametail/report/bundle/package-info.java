/** The report's zip: all that a reader needs to recompute every figure. */
@NullMarked
package dev.frametail.report.bundle;

import org.jspecify.annotations.NullMarked;
