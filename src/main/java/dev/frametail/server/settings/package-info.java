/** The server's settings: their names, where they come from, and what counts as valid. */
@NullMarked
package dev.frametail.server.settings;

import org.jspecify.annotations.NullMarked;
