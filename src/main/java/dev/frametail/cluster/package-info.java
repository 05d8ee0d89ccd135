/** What nodes tell each other directly. It makes them quicker to agree; PostgreSQL alone makes them right. */
@NullMarked
package dev.frametail.cluster;

import org.jspecify.annotations.NullMarked;
