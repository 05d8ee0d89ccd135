/** Projects, their members and keys, and {@link dev.frametail.project.Rights}, which alone decides who may do what. */
@NullMarked
package dev.frametail.project;

import org.jspecify.annotations.NullMarked;
