/** Readers of capture tools' logs, one class to a format. */
@NullMarked
package dev.frametail.capture.read;

import org.jspecify.annotations.NullMarked;
