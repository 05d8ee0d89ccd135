/** Reads the frame dumps of Android's {@code dumpsys}. */
@NullMarked
package dev.frametail.logs.android;

import org.jspecify.annotations.NullMarked;
