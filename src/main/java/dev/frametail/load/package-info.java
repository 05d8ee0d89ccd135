/** A load generator for the stream protocol, bounded in streams and in time. */
@NullMarked
package dev.frametail.load;

import org.jspecify.annotations.NullMarked;
