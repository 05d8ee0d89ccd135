package dev.frametail.project;

import dev.frametail.run.RunHeader;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What rights are decided about: a run, a study or suite, or a view.
 *
 * @param project null for a visitor's
 * @param tokenHash of the token that changes it while it is a visitor's
 * @param linkId the id that it was asked for by: its own, or that of its share link
 */
public record Thing(Kind kind, UUID id, @Nullable String project, byte[] tokenHash, UUID linkId) {
    /** Each has a table of its name, with the columns {@code id}, {@code project}, {@code share_id} and {@code token_hash}. */
    public enum Kind {
        RUN("There is no stored run with this id. It may have been deleted."),
        STUDY("There is no study with this id. It may have been deleted."),
        VIEW("There is no view with this id. It may have been deleted.");

        private final String missing;

        Kind(String missing) {
            this.missing = missing;
        }

        /** A thing that is private gets this answer too, so that ids cannot be probed. */
        public Denial missing() {
            return new Denial(Denial.Reason.HIDDEN, missing);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Thing of(RunHeader run) {
        return new Thing(Kind.RUN, run.id(), run.options().provenance().project(), run.tokenHash(), run.id());
    }

    public boolean isOpenedByShareLink() {
        return !linkId.equals(id);
    }

    @Override
    public String toString() {
        return kind + " " + id + (project == null ? "" : " of project " + project);
    }
}
