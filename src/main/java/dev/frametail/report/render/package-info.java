/** Draws a document as text, Markdown or HTML. web/findings/document.js draws it on the pages. */
@NullMarked
package dev.frametail.report.render;

import org.jspecify.annotations.NullMarked;
