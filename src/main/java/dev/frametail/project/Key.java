package dev.frametail.project;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * A project's key, without its secret.
 *
 * @param origins the sites whose pages may stream with an ingest key; empty for one that an app of another kind uses
 */
public record Key(UUID id, String project, Role role, String name, List<String> origins, Instant createdAt) {}
