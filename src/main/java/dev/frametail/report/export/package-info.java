/** Results as files for other programs: CSV, and the zip that holds all it takes to recompute a report. */
@NullMarked
package dev.frametail.report.export;

import org.jspecify.annotations.NullMarked;
