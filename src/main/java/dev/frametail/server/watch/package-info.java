/** Live figures for any number of readers of a run, as server-sent events. */
@NullMarked
package dev.frametail.server.watch;

import org.jspecify.annotations.NullMarked;
