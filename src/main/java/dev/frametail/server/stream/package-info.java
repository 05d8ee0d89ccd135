/** The WebSocket protocol: messages in, answers out. */
@NullMarked
package dev.frametail.server.stream;

import org.jspecify.annotations.NullMarked;
