package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.run.Refusal;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a stored plan names its files: {@code log:UUID}, and {@code run:UUID} for a run that is yet to be copied. */
final class Plans {
    private static final Pattern FILE =
            Pattern.compile("(log|run):(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})");

    private Plans() {}

    static String fileOf(UUID log) {
        return "log:" + log;
    }

    static boolean namesRun(StudyPlan.Run run) {
        return run.file().startsWith("run:");
    }

    static UUID idOf(StudyPlan.Run run) {
        Matcher file = FILE.matcher(run.file());
        if (!file.matches()) {
            throw new Refusal(Refusal.Code.BAD_MESSAGE, "A run's 'file' must be log:ID, from an upload, or run:ID.");
        }
        return UUID.fromString(file.group(2));
    }

    static BadInputException noSuchLog(StudyPlan.Run run) {
        return BadInputException.invalid(run.file() + ": there is no such log; upload it again");
    }

    static UUID[] logsOf(StudyPlan plan) {
        return plan.runs().stream().map(Plans::idOf).distinct().toArray(UUID[]::new);
    }
}
