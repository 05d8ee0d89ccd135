/** Reads Chrome's performance traces. */
@NullMarked
package dev.frametail.logs.chrome;

import org.jspecify.annotations.NullMarked;
