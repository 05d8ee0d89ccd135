package dev.frametail.run;

/** A run's row in the database. */
public record StoredRun(RunHeader header, RunState state) {}
