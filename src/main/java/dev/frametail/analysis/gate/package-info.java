/** Whether a build passes: verdicts and budgets as checks. */
@NullMarked
package dev.frametail.analysis.gate;

import org.jspecify.annotations.NullMarked;
