/** One recorded run, whichever tool recorded it. */
@NullMarked
package dev.frametail.recording;

import org.jspecify.annotations.NullMarked;
