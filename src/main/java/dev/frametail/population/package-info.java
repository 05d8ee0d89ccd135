/** The devices that have contributed: their store, and the verticle that ranks against them. */
@NullMarked
package dev.frametail.population;

import org.jspecify.annotations.NullMarked;
