/** One recorded run, whichever tool recorded it. */
@NullMarked
package dev.frametail.capture;

import org.jspecify.annotations.NullMarked;
