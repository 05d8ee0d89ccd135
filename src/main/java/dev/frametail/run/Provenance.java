package dev.frametail.run;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whose a run is, and how far its frames can be believed.
 *
 * @param project null for a visitor's run
 * @param key the key that started its stream; revoking that ends the stream
 * @param unverified whether that key is public in an app, so that anyone could have made the run up
 */
public record Provenance(@Nullable String project, @Nullable UUID key, boolean unverified) {
    public static final Provenance VISITOR = of(null);

    /** For a run that no key is streaming, such as an upload's. */
    public static Provenance of(@Nullable String project) {
        return new Provenance(project, null, false);
    }
}
