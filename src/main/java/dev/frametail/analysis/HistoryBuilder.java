package dev.frametail.analysis;

import dev.frametail.recording.Condition;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Stats;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes a history of logs, a commit at a time, and checks that they were recorded alike. It keeps no frames. */
public final class HistoryBuilder {
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,64}");
    /** {@link History} warns of these itself. */
    private static final Set<Warning.Code> COVERED = Set.of(Warning.Code.GAPS, Warning.Code.TOO_SHORT);

    private final Method method;
    private final List<Commit> commits = new ArrayList<>();
    private final List<String> empty = new ArrayList<>();
    /** For each condition, its values with the commit that first had each. */
    private final Map<Condition, Map<String, String>> conditions = new EnumMap<>(Condition.class);

    private final Map<Warning.Code, Raised> raised = new EnumMap<>(Warning.Code.class);
    private final Set<Stats> seen = new HashSet<>();

    /** A warning as the first run got it, and all the runs that got one of its kind. */
    private record Raised(String message, List<String> runs) {}

    public HistoryBuilder(Method method) {
        this.method = method;
    }

    /** A commit without runs is left out, and named in a warning. */
    public void add(String commit, List<RunResult> runs) {
        if (runs.isEmpty()) {
            empty.add(commit);
            return;
        }
        runs.forEach(run -> check(commit, run));
        commits.add(new Commit(
                commit,
                runs.stream().map(run -> run.stages().trimmed()).toList(),
                runs.stream()
                        .mapToLong(run -> Sample.clockStepOf(run.recording().samplesNanos()))
                        .max()
                        .orElseThrow()));
    }

    public History build() {
        List<Warning> warnings = new ArrayList<>();
        conditions.forEach((condition, values) -> {
            if (values.size() > 1) {
                warnings.add(mixed(condition, values));
            }
        });
        if (areHashes(commits.stream().map(Commit::name).toList())) {
            warnings.add(new Warning(
                    Warning.Code.MIXED_CONDITIONS,
                    "The names look like hashes, which do not sort by time. Start each with a number or a date."));
        }
        if (!empty.isEmpty()) {
            warnings.add(new Warning(
                    Warning.Code.FEW_RUNS, "Left out, for want of a log with frames: " + History.someOf(empty) + "."));
        }
        raised.forEach(
                (code, first) -> warnings.add(new Warning(code, History.someOf(first.runs) + ": " + first.message)));
        return History.of(commits, method, warnings);
    }

    private void check(String commit, RunResult run) {
        for (Condition condition : Condition.values()) {
            String value = run.conditions().get(condition.key());
            if (value != null) {
                conditions
                        .computeIfAbsent(condition, any -> new LinkedHashMap<>())
                        .putIfAbsent(value, commit);
            }
        }
        List<Warning> warnings = new ArrayList<>(run.warnings());
        if (!seen.add(run.stages().raw())) {
            warnings.add(new Warning(
                    Warning.Code.DUPLICATE, "It has the very same figures as an earlier run, so one may count twice."));
        }
        for (Warning warning : warnings) {
            if (!COVERED.contains(warning.code())) {
                raised.computeIfAbsent(warning.code(), any -> new Raised(warning.message(), new ArrayList<>()))
                        .runs
                        .add(commit + "/" + run.recording().name());
            }
        }
    }

    private static boolean areHashes(List<String> names) {
        return names.size() > 1
                && names.stream().allMatch(HASH.asMatchPredicate())
                && names.stream().anyMatch(name -> !name.chars().allMatch(Character::isDigit));
    }

    private static Warning mixed(Condition condition, Map<String, String> firstCommits) {
        String values = History.someOf(firstCommits.entrySet().stream()
                .map(value -> value.getKey() + " (first at " + value.getValue() + ")")
                .toList());
        return condition == Condition.APPLICATION
                ? new Warning(
                        Warning.Code.MIXED_APPLICATIONS,
                        "The logs are of different programs: " + values
                                + ". A trend over them says little; give each game a history of its own.")
                : new Warning(
                        Warning.Code.MIXED_CONDITIONS,
                        condition.label() + " changes: " + values + ". That can make a step too.");
    }
}
