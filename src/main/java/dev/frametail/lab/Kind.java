package dev.frametail.lab;

/** What a plan is. Both kinds are stored alike, and a suite is told by its groups' scenes. */
public enum Kind {
    STUDY,
    SUITE
}
