/** The capture lab's uploaded logs and studies: keeping them, and analysing them within a node's means. */
@NullMarked
package dev.frametail.lab;

import org.jspecify.annotations.NullMarked;
