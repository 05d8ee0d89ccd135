/** Frames thinned for plots, as data for the pages and as SVG for reports. */
@NullMarked
package dev.frametail.report.chart;

import org.jspecify.annotations.NullMarked;
