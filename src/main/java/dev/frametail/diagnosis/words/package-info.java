/** The sentences of a diagnosis. They put the results of the rules into words and in order. */
@NullMarked
package dev.frametail.diagnosis.words;

import org.jspecify.annotations.NullMarked;
