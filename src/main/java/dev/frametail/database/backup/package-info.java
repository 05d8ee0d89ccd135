/** Copies a whole database to a file and back, knowing nothing of its tables but what the catalog says. */
@NullMarked
package dev.frametail.database.backup;

import org.jspecify.annotations.NullMarked;
