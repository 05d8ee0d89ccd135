/** What each capture tool's log means. A new format is one class here, and a line in {@code Formats}. */
@NullMarked
package dev.frametail.logs.tools;

import org.jspecify.annotations.NullMarked;
