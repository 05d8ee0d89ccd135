/** A study's findings in the forms that people and programs read. */
@NullMarked
package dev.frametail.report;

import org.jspecify.annotations.NullMarked;
