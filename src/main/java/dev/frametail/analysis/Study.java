package dev.frametail.analysis;

import dev.frametail.recording.Recording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs arranged into groups, with the rules to judge them by. The first group is the baseline of the others.
 *
 * <p>Conditions that the user gives for the study, a group or a run override the log's, the narrowest winning.
 */
public record Study(String title, Method method, Map<String, String> conditions, List<Group> groups) {
    public record Group(String name, Map<String, String> conditions, List<Run> runs) {}

    /** A validation run is checked against its group's pool, and not added to it. */
    public record Run(Recording recording, Scene scene, boolean validation, Map<String, String> conditions) {}

    Study withoutProgramNames() {
        List<Group> shared = groups.stream()
                .map(group -> new Group(
                        group.name(),
                        group.conditions(),
                        group.runs().stream()
                                .map(run -> new Run(
                                        run.recording().withoutProgramNames(),
                                        run.scene(),
                                        run.validation(),
                                        run.conditions()))
                                .toList()))
                .toList();
        return new Study(title, method, conditions, shared);
    }

    public Map<String, String> conditionsOf(Group group, Run run) {
        Map<String, String> merged = new LinkedHashMap<>(run.recording().conditions());
        for (Map<String, String> given : List.of(conditions, group.conditions(), run.conditions())) {
            given.forEach((name, value) -> {
                if (!value.isBlank()) {
                    merged.put(name, value);
                }
            });
        }
        return merged;
    }
}
