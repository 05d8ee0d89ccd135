/** Analysis as tables, for a terminal or in Markdown. */
@NullMarked
package dev.frametail.report.text;

import org.jspecify.annotations.NullMarked;
