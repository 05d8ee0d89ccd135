/** The command line, one class to a command. */
@NullMarked
package dev.frametail.cli;

import org.jspecify.annotations.NullMarked;
