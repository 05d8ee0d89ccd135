/** A project's runs as an archive: their stored summaries, their labels, and the views that follow them. */
@NullMarked
package dev.frametail.library;

import org.jspecify.annotations.NullMarked;
