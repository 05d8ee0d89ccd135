/** Readers of capture tools' logs, one class to a format. */
@NullMarked
package dev.frametail.logs;

import org.jspecify.annotations.NullMarked;
