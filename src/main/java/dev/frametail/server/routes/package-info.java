/** The HTTP API: one class to a resource. */
@NullMarked
package dev.frametail.server.routes;

import org.jspecify.annotations.NullMarked;
