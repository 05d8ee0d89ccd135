/** Analysis as one HTML file that needs no script and no network. */
@NullMarked
package dev.frametail.report.html;

import org.jspecify.annotations.NullMarked;
