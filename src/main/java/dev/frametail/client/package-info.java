/** A server as its clients see it: a stream that resumes, and the download of a run. */
@NullMarked
package dev.frametail.client;

import org.jspecify.annotations.NullMarked;
