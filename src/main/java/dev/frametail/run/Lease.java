package dev.frametail.run;

import java.util.UUID;

/** A node's right to write to a run. It lapses when another node takes the run over and raises its epoch. */
record Lease(UUID run, int epoch) {}
