/** The rules that read what the operating system did during a run. */
@NullMarked
package dev.frametail.diagnosis.system;

import org.jspecify.annotations.NullMarked;
