/** The numbers behind the plots, few enough to draw, for the lab page and the report alike. */
@NullMarked
package dev.frametail.report.plot;

import org.jspecify.annotations.NullMarked;
