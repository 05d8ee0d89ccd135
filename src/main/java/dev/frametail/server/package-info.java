/** Puts a node together: the database, the verticles and the routes. */
@NullMarked
package dev.frametail.server;

import org.jspecify.annotations.NullMarked;
