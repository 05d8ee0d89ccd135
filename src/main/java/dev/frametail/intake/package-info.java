/** The one way from files, folders and zips to labelled logs, for the commands and for uploads alike. */
@NullMarked
package dev.frametail.intake;

import org.jspecify.annotations.NullMarked;
