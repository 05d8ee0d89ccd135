/** Lists, tables and JSON that no known tool wrote. */
@NullMarked
package dev.frametail.logs.plain;

import org.jspecify.annotations.NullMarked;
