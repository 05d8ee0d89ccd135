package dev.frametail.analysis.change;

import java.util.List;
import java.util.stream.Stream;

/**
 * A fault that most runs of one group have, and no run of the other.
 *
 * @param code the finding's
 * @param appeared whether it is the candidate that has it
 */
public record FindingChange(String code, boolean appeared, String message) {
    /** Those that appeared come first. Spikes are left to their figures. */
    static List<FindingChange> between(List<RunCauses> baseline, List<RunCauses> candidate) {
        return Stream.concat(onlyIn(candidate, baseline, true), onlyIn(baseline, candidate, false))
                .toList();
    }

    private static Stream<FindingChange> onlyIn(List<RunCauses> runs, List<RunCauses> others, boolean appeared) {
        return runs.stream()
                .flatMap(run -> run.faults().stream())
                .distinct()
                .filter(code -> !code.endsWith("-spikes") && !others.isEmpty())
                .filter(code ->
                        others.stream().allMatch(run -> run.finding(code).isEmpty()))
                .flatMap(code -> {
                    List<RunCauses> having = runs.stream()
                            .filter(run -> run.faults().contains(code))
                            .toList();
                    return 2 * having.size() > runs.size()
                            ? Stream.of(new FindingChange(
                                    code, appeared, message(code, appeared, having, runs.size(), others)))
                            : Stream.empty();
                });
    }

    private static String message(
            String code, boolean appeared, List<RunCauses> having, int ofRuns, List<RunCauses> others) {
        RunCauses example = having.get(0);
        boolean recordsLess = others.stream().noneMatch(run -> run.channels().containsAll(example.channels()));
        return "Only the " + (appeared ? "candidate " : "baseline ")
                + (code.equals("thermal-throttling") ? "throttled" : "has this")
                + (ofRuns == 1 ? "" : ", in " + having.size() + " of " + ofRuns + " runs")
                + (recordsLess ? ", though the other side's logs record less. " : ". ")
                + example.finding(code).orElseThrow().message();
    }
}
