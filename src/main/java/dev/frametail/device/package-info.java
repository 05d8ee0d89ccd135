/** From a device test's raw timings to its measurements, its score and its tier. */
@NullMarked
package dev.frametail.device;

import org.jspecify.annotations.NullMarked;
