package dev.frametail.intake;

import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.ReadOptions;
import dev.frametail.report.export.Bundle;
import dev.frametail.report.export.PackedStudy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The files that were given, sorted into reports and logs. A report's own figures and cleaned frames are in neither, or
 * each of its runs would count twice.
 *
 * @param report the plan of a report that was given by itself
 * @param suites the suites' reports among other files, if the tree is {@link #forSuite}
 * @param logs the files that belong to none of these
 */
public record LogTree(@Nullable Report report, List<Report> suites, List<LogFile> logs, List<Skipped> skipped) {
    private static final String PLAN_NOTE =
            "a report's groups, trims and rules apply only when it is opened by itself; here only its logs are read";

    /** A plan with its logs, by its runs' {@code file} and under the names that they had when the report was made. */
    public record Report(StudyPlan plan, Map<String, LogFile> logs) {
        /** The plan with each run's {@code file} as the caller names it. */
        public StudyPlan planWith(BiFunction<StudyPlan.Run, LogFile, String> fileOf) {
            return plan.withRuns(run -> run.withFile(fileOf.apply(run, Objects.requireNonNull(logs.get(run.file())))));
        }
    }

    public static LogTree of(List<LogFile> files) throws IOException {
        return of(files, false);
    }

    /** A suite's report among other files keeps its labels, so that new logs can be added to it. */
    public static LogTree forSuite(List<LogFile> files) throws IOException {
        return of(files, true);
    }

    /** A whole log's run, with nothing chosen but how to read it. */
    public static StudyPlan.Run runOf(String file, int index, ReadOptions options) {
        return new StudyPlan.Run(file, index, options, Scene.WHOLE, false, Map.of());
    }

    private static LogTree of(List<LogFile> files, boolean isForSuite) throws IOException {
        Map<String, LogFile> byPath = new HashMap<>();
        Map<String, Bundle.Opener> openers = new HashMap<>();
        for (LogFile file : files) {
            byPath.put(file.path(), file);
            openers.put(file.path(), file.opener());
        }
        List<LogFile> logs = new ArrayList<>(files);
        List<Report> suites = new ArrayList<>();
        List<Skipped> skipped = new ArrayList<>();
        for (PackedStudy packed : PackedStudy.allIn(openers)) {
            Map<String, LogFile> own = new HashMap<>();
            packed.logs()
                    .forEach((file, log) -> own.put(
                            file, Objects.requireNonNull(byPath.get(log.path())).named(log.name())));
            Report report = new Report(packed.plan(), own);
            if (files.stream().allMatch(file -> file.path().startsWith(packed.folder()))) {
                packed.strangers()
                        .forEach(
                                path -> skipped.add(Skipped.because(path, "is no part of the report that it lies in")));
                return new LogTree(report, List.of(), List.of(), skipped);
            }
            logs.removeIf(file -> packed.wrote(file.path()));
            if (isForSuite && !packed.plan().scenes().isEmpty()) {
                Set<String> paths = own.values().stream().map(LogFile::path).collect(Collectors.toSet());
                logs.removeIf(file -> paths.contains(file.path()));
                if (sharesALog(report, logs)) {
                    skipped.add(
                            Skipped.because(packed.folder() + Bundle.PLAN_ENTRY, "an earlier report of these logs"));
                } else {
                    suites.add(report);
                }
            } else {
                skipped.add(Skipped.because(packed.folder() + Bundle.PLAN_ENTRY, PLAN_NOTE));
            }
        }
        return new LogTree(null, suites, logs, skipped);
    }

    private static boolean sharesALog(Report report, List<LogFile> logs) {
        Set<String> own = report.logs().values().stream()
                .map(log -> log.bytes() + " " + log.name())
                .collect(Collectors.toSet());
        return logs.stream().anyMatch(log -> own.contains(log.bytes() + " " + log.name()));
    }
}
