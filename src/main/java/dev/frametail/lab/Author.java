package dev.frametail.lab;

import dev.frametail.project.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Who makes or changes a study.
 *
 * @param project the study's; null for a visitor's
 */
public record Author(Caller caller, @Nullable String project) {}
