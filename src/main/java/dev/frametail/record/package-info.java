/** Records a run: starts a capture tool, watches the system meanwhile, and lines the two up. */
@NullMarked
package dev.frametail.record;

import org.jspecify.annotations.NullMarked;
