/** How the rows of any table become frames, whichever tool wrote it. */
@NullMarked
package dev.frametail.logs.table;

import org.jspecify.annotations.NullMarked;
