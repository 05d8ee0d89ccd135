package dev.frametail.lab;

import dev.frametail.analysis.Alignment;
import dev.frametail.analysis.Findings;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.analysis.change.Changes;
import dev.frametail.job.MemoryReservation;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import dev.frametail.report.bundle.Bundle;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The stored logs of one plan, read as one job needs them. */
final class StudyLoader {
    private final StudyPlan plan;
    private final LabServices services;
    private final MemoryReservation memory;
    private final Map<UUID, LogStore.Log> logs;
    private final boolean withChannels;
    private final Map<CaptureCache.Key, List<Recording>> held = new HashMap<>();

    StudyLoader(StudyPlan plan, LabServices services, MemoryReservation memory) {
        this.plan = plan;
        this.services = services;
        this.memory = memory;
        this.logs = services.logs().find(Plans.logsOf(plan));
        // A log that is read under two sets of options is held twice.
        this.withChannels = LogSize.channelsFit(
                plan.runs().stream()
                        .map(run -> new CaptureCache.Key(Plans.idOf(run), run.read(), true))
                        .distinct()
                        .flatMap(key -> Stream.ofNullable(logs.get(key.log())))
                        .map(LogStore.Log::size)
                        .toList(),
                memory);
    }

    /**
     * For a comparison or a report, with the memory to diagnose its runs one after another. That must not lock a study
     * whose figures fit. It takes 12 bytes a frame of the longest run more than they do, and so at most a fifth of the
     * budget and a few MiB go unreserved.
     */
    Findings findingsToDiagnose() {
        Findings findings = findings();
        memory.borrowMoreIfSpare(held.values().stream()
                .flatMap(List::stream)
                .mapToLong(recording -> Changes.workingBytes(recording))
                .max()
                .orElse(0));
        return findings;
    }

    Findings findings() {
        Study study = plan.load(this::recording);
        // Groups are pooled one after another.
        memory.toAnalyse(study.groups().stream()
                .mapToLong(group -> group.runs().stream()
                        .mapToLong(run -> run.recording().samplesNanos().length)
                        .sum())
                .max()
                .orElse(0));
        return Findings.of(study);
    }

    /** One run, which gets its channels even where the whole study has no room for them. */
    static Recording loadAlone(StudyPlan plan, RunIndex index, LabServices services, MemoryReservation memory) {
        StudyPlan.Run run = index.in(plan);
        List<StudyPlan.Group> alone = List.of(new StudyPlan.Group("alone", Map.of(), List.of(run)));
        return new StudyLoader(new StudyPlan(plan.title(), plan.method(), Map.of(), alone), services, memory)
                .recording(run);
    }

    Alignment alignment(RunIndex firstIndex, RunIndex secondIndex) {
        Recording first = recording(firstIndex.in(plan));
        Recording second = recording(secondIndex.in(plan));
        memory.toAnalyse((long) first.samplesNanos().length + second.samplesNanos().length);
        return Alignment.of(first, second);
    }

    Bundle.Original original(StudyPlan.Run run) {
        LogStore.Log log = logOf(run);
        return new Bundle.Original(log.name(), () -> services.logs().open(log));
    }

    private Recording recording(StudyPlan.Run run) {
        LogStore.Log log = logOf(run);
        return Plans.pick(
                held.computeIfAbsent(new CaptureCache.Key(log.id(), run.read(), withChannels), key -> load(log, key)),
                run);
    }

    private List<Recording> load(LogStore.Log log, CaptureCache.Key key) {
        List<Recording> recordings = services.cache().get(key);
        if (recordings == null) {
            log.size().reserveToRead(withChannels, memory);
            // No limits: the log was accepted once, and lowering a limit later must not make its study unreadable.
            try (InputStream in = services.logs().open(log)) {
                recordings =
                        log.size().read(log.name(), in, key.options(), withChannels, Long.MAX_VALUE, Long.MAX_VALUE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            services.cache().put(key, recordings);
        }
        memory.hold(recordings);
        return recordings;
    }

    private LogStore.Log logOf(StudyPlan.Run run) {
        LogStore.Log log = logs.get(Plans.idOf(run));
        if (log == null) {
            throw BadInputException.invalid(run.file() + ": there is no such log; upload it again");
        }
        return log;
    }
}
