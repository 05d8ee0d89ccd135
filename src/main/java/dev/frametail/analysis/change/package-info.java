/** What changed between two groups of runs besides the frame rate. docs/analyze.md has the rules. */
@NullMarked
package dev.frametail.analysis.change;

import org.jspecify.annotations.NullMarked;
