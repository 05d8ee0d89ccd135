/** Finds out who sent a request or started a stream, and holds it to its route's rule before any handler sees it. */
@NullMarked
package dev.frametail.server.access;

import org.jspecify.annotations.NullMarked;
