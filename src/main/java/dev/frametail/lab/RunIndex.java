package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;

/** Where a run stands in its study, counting from 0. */
public record RunIndex(int group, int run) {
    /** Reads {@code 1.4}. */
    public static RunIndex parse(String text) {
        if (!text.matches("\\d+\\.\\d+")) {
            throw new IllegalArgumentException(text);
        }
        int dot = text.indexOf('.');
        return new RunIndex(Integer.parseInt(text.substring(0, dot)), Integer.parseInt(text.substring(dot + 1)));
    }

    StudyPlan.Run in(StudyPlan plan) {
        if (group >= plan.groups().size()
                || run >= plan.groups().get(group).runs().size()) {
            throw BadInputException.invalid("The study has no run " + group + "." + run + "; both count from 0.");
        }
        return plan.groups().get(group).runs().get(run);
    }
}
