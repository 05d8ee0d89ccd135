/** Many stored runs at once: listed by time and tag, pooled by a tag's value, and compared. */
@NullMarked
package dev.frametail.fleet;

import org.jspecify.annotations.NullMarked;
