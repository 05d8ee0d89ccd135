package dev.frametail.report;

import dev.frametail.analysis.RunGroup;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.recording.Warning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A warning or a returning spike, with the cells or runs that have it. Hundreds of cells often have the same warning.
 *
 * @param kind a warning's code, or {@value #RETURNING_SPIKE}
 */
public record SuiteRemark(String kind, String message, List<String> subjects) {
    public static final String RETURNING_SPIKE = "returning-spike";

    private static final int MOST_NAMED = 3;

    public static List<SuiteRemark> warningsOf(SuiteResult suite) {
        Map<Warning, List<String>> subjects = new LinkedHashMap<>();
        suite.results().forEach((scene, findings) -> {
            for (RunGroup group : findings.groups()) {
                group.warnings().forEach(warning -> add(subjects, warning, scene + " / " + group.name()));
                group.runs().forEach(run -> run.warnings().forEach(warning -> add(subjects, warning, run.name())));
            }
        });
        return subjects.entrySet().stream()
                .map(one -> new SuiteRemark(
                        one.getKey().code().toString(), one.getKey().message(), one.getValue()))
                .toList();
    }

    public static List<SuiteRemark> spikesOf(SuiteResult suite) {
        List<SuiteRemark> remarks = new ArrayList<>();
        suite.results()
                .forEach((scene, findings) -> findings.groups().stream()
                        .filter(group -> !group.returningSpikes().isEmpty())
                        .forEach(group -> remarks.add(new SuiteRemark(
                                RETURNING_SPIKE,
                                Wording.returningSpikes(group.returningSpikes()),
                                List.of(scene + " / " + group.name())))));
        return remarks;
    }

    public String subject() {
        return subjects.size() <= MOST_NAMED
                ? String.join(", ", subjects)
                : subjects.get(0) + " and " + Wording.count(subjects.size() - 1) + " more";
    }

    private static void add(Map<Warning, List<String>> subjects, Warning warning, String subject) {
        subjects.computeIfAbsent(warning, same -> new ArrayList<>()).add(subject);
    }
}
