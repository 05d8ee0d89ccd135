/** What stands between the open internet and a node: origins, rates, connections, memory and disk. */
@NullMarked
package dev.frametail.server.guard;

import org.jspecify.annotations.NullMarked;
