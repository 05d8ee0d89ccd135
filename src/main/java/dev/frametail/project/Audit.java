package dev.frametail.project;

import org.slf4j.LoggerFactory;

/** Logs sign-ins, refused keys, deletions and changes of rights, with who did them. Never give it a secret. */
public final class Audit {
    private Audit() {}

    /** {@code deed} continues a sentence whose subject is the caller. */
    public static void log(Caller caller, String deed) {
        log(caller.name() + " " + deed);
    }

    public static void log(String event) {
        // A line break in somebody's name would let them forge an entry.
        LoggerFactory.getLogger(Audit.class).info(event.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " "));
    }
}
