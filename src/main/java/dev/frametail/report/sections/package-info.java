/** One class for each kind of finding, which puts it into blocks, and the documents that are made of those. */
@NullMarked
package dev.frametail.report.sections;

import org.jspecify.annotations.NullMarked;
