package dev.frametail.intake;

import dev.frametail.analysis.StudyPlan;
import java.util.List;
import java.util.function.Function;

/** Names a study that was given no title. */
public final class StudyNames {
    /** Stored plans have it where the user typed none. */
    private static final String UNTITLED = "Untitled study";

    private static final int MOST_NAMED = 3;

    private StudyNames() {}

    /** Its title; else its groups' names, which are its folders'; else its first log's. */
    public static String of(StudyPlan plan, Function<StudyPlan.Run, String> logName) {
        if (!plan.title().isBlank() && !plan.title().equals(UNTITLED)) {
            return plan.title();
        }
        boolean hasSeveralRuns = plan.runs().size() > 1;
        List<String> names = plan.groups().stream()
                .filter(group -> !group.runs().isEmpty())
                .map(group -> hasSeveralRuns && !group.name().matches("(Group \\d+|All runs)?")
                        ? group.name()
                        : logName.apply(group.runs().get(0))
                                + (group.runs().size() > 1
                                        ? " and " + (group.runs().size() - 1) + " more"
                                        : ""))
                .distinct()
                .toList();
        if (names.size() > MOST_NAMED) {
            return names.get(0) + " vs " + (names.size() - 1) + " others";
        }
        return names.isEmpty() ? UNTITLED : String.join(" vs ", names);
    }
}
