/** Records a page: starts a Chromium of its own, and traces it over the DevTools protocol. */
@NullMarked
package dev.frametail.record.web;

import org.jspecify.annotations.NullMarked;
