/** The way to PostgreSQL: its address, the pool, the migrations and the embedded server. */
@NullMarked
package dev.frametail.database;

import org.jspecify.annotations.NullMarked;
