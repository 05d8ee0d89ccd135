/** What every HTTP route shares: JSON, errors, pages and headers. */
@NullMarked
package dev.frametail.server.http;

import org.jspecify.annotations.NullMarked;
