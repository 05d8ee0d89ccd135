package dev.frametail.lab;

import dev.frametail.analysis.Alignment;
import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.SuiteResult;
import dev.frametail.analysis.change.Changes;
import dev.frametail.intake.StudyNames;
import dev.frametail.intake.SuiteLayout;
import dev.frametail.job.MemoryReservation;
import dev.frametail.logs.KeptLogs;
import dev.frametail.project.Rights;
import dev.frametail.project.Thing;
import dev.frametail.recording.Recording;
import dev.frametail.report.export.Bundle;
import dev.frametail.report.export.PrivateLogs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored logs of one plan, read as one job needs them. Of a suite it holds one scene's frame times at a time, and
 * keeps them out of the cache, which they would only flush.
 */
final class Loader {
    private final Kind kind;
    private final StudyPlan plan;
    private final LabServices services;
    private final MemoryReservation memory;
    private final Map<UUID, LogStore.Log> logs;
    private final LogSize.Columns columns;
    private final Map<LabCache.LogKey, List<Recording>> held = new HashMap<>();
    private boolean namesPrograms = true;

    Loader(Kind kind, StudyPlan plan, LabServices services, MemoryReservation memory) {
        this.kind = kind;
        this.plan = plan;
        this.services = services;
        this.memory = memory;
        this.logs = services.logs().find(Plans.logsOf(plan));
        // A log that is read under two sets of options is held twice.
        this.columns = LogSize.columnsFor(
                kind,
                plan.runs().stream()
                        .map(run -> Map.entry(Plans.idOf(run), run.read()))
                        .distinct()
                        .flatMap(key -> Stream.ofNullable(logs.get(key.getKey())))
                        .map(LogStore.Log::size)
                        .toList(),
                memory);
    }

    /** Leaves out what the reader of this study may not see. */
    Loader forReaderOf(Thing study) {
        return namingPrograms(Rights.maySeeProgramNames(study));
    }

    Loader namingPrograms(boolean names) {
        namesPrograms = names;
        return this;
    }

    /** One run, which gets its channels even where the whole study has no room for them. */
    static Recording loadAlone(StudyPlan.Run run, LabServices services, MemoryReservation memory) {
        StudyPlan alone = StudyPlan.of(List.of(new StudyPlan.Group("alone", Map.of(), List.of(run))));
        return new Loader(Kind.STUDY, alone, services, memory).recording(run);
    }

    boolean namesPrograms() {
        return namesPrograms;
    }

    /** The plan's title, or else a name made from its files. */
    String name() {
        return StudyNames.of(plan, run -> logOf(run).name());
    }

    /**
     * For a comparison or a report, with the memory to diagnose its runs one after another. That must not lock a study
     * whose figures fit. It takes 12 bytes a frame of the longest run more than they do, and so at most a fifth of the
     * budget and a few MiB go unreserved.
     */
    Analysis findingsToDiagnose(StudyPlan part) {
        Study study = load(part);
        memory.borrowMoreIfSpare(held.values().stream()
                .flatMap(List::stream)
                .mapToLong(recording -> Changes.workingBytes(recording))
                .max()
                .orElse(0));
        return Analysis.of(study, Analysis.Depth.CAUSES);
    }

    Analysis findings(StudyPlan part) {
        return Analysis.of(load(part), Analysis.Depth.RETURNING_SPIKES);
    }

    private Study load(StudyPlan part) {
        Study study = part.load(this::recording);
        // Groups are pooled one after another.
        memory.toAnalyse(study.groups().stream()
                .mapToLong(group -> group.runs().stream()
                        .mapToLong(run -> run.recording().samplesNanos().length)
                        .sum())
                .max()
                .orElse(0));
        return study;
    }

    /** The listener sees each scene while its frames are in memory. */
    SuiteResult suite(BiConsumer<String, Analysis> listener) {
        return SuiteResult.of(plan, (scene, part) -> {
            release();
            memory.hold(LabCache.SuiteKey.BYTES_PER_RUN * plan.runs().size());
            Analysis findings = findings(part);
            listener.accept(scene, findings);
            return findings;
        });
    }

    /** A stored log is named by its path in the folder or zip that it came from. */
    SuiteLayout.Arranged arrange(@Nullable SuiteLayout layout) {
        return SuiteLayout.arrange(plan, layout, run -> logOf(run).name(), run -> {
            release();
            return Optional.of(recording(run));
        });
    }

    Alignment alignment(RunIndex firstIndex, RunIndex secondIndex) {
        Recording first = recording(firstIndex.in(plan));
        Recording second = recording(secondIndex.in(plan));
        memory.toAnalyse((long) first.samplesNanos().length + second.samplesNanos().length);
        return Alignment.of(first, second);
    }

    Bundle.Originals originals(boolean sharesNames) {
        return (run, measured) ->
                sharesNames ? original(run) : PrivateLogs.withoutNames(original(run), run.read(), measured);
    }

    private Bundle.Original original(StudyPlan.Run run) {
        LogStore.Log log = logOf(run);
        return new Bundle.Original(log.name(), () -> services.logs().open(log));
    }

    /** A study's is held already. A suite's is read again, with all its channels, once the last has been let go. */
    Recording recordingToExport(StudyPlan.Run run) {
        if (kind == Kind.STUDY) {
            return recording(run);
        }
        release();
        return loadAlone(run, services, memory);
    }

    private void release() {
        held.clear();
        memory.releaseAll();
    }

    private Recording recording(StudyPlan.Run run) {
        LogStore.Log log = logOf(run);
        Recording recording =
                run.in(held.computeIfAbsent(new LabCache.LogKey(log.id(), run.read(), columns), key -> load(log, key)));
        return namesPrograms ? recording : recording.withoutProgramNames();
    }

    private List<Recording> load(LogStore.Log log, LabCache.LogKey key) {
        List<Recording> recordings = services.cache().get(key);
        if (recordings == null) {
            log.size().reserveToRead(columns, memory);
            // No limits: the log was accepted once, and lowering a limit later must not make its study unreadable.
            try {
                recordings = KeptLogs.read(key.options(), options -> {
                    try (InputStream in = services.logs().open(log)) {
                        return log.size().read(log.name(), in, options, columns, Long.MAX_VALUE, Long.MAX_VALUE);
                    }
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (kind == Kind.STUDY) {
                services.cache().put(key, recordings);
            }
        }
        memory.hold(recordings);
        return recordings;
    }

    private LogStore.Log logOf(StudyPlan.Run run) {
        LogStore.Log log = logs.get(Plans.idOf(run));
        if (log == null) {
            throw Plans.noSuchLog(run);
        }
        return log;
    }
}
