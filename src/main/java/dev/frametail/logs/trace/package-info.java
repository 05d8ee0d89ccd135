/** What pages and apps share: they draw only when something changes, and in step with the display. */
@NullMarked
package dev.frametail.logs.trace;

import org.jspecify.annotations.NullMarked;
