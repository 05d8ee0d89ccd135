/** What a reader is told, in finished words and without a layout. */
@NullMarked
package dev.frametail.report.document;

import org.jspecify.annotations.NullMarked;
