package dev.frametail.lab;

import dev.frametail.analysis.Findings;
import dev.frametail.analysis.Study;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.job.MemoryReservation;
import dev.frametail.logs.Logs;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Recording;
import dev.frametail.report.SuiteFindings;
import dev.frametail.report.bundle.Bundle;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;

/** The stored logs of one suite. It holds the frame times of one scene at a time, and passes the cache of logs by. */
final class SuiteLoader {
    private final LogStore store;
    private final MemoryReservation memory;
    private final Map<UUID, LogStore.Log> logs;

    SuiteLoader(StudyPlan plan, LogStore store, MemoryReservation memory) {
        this.store = store;
        this.memory = memory;
        this.logs = store.find(Plans.logsOf(plan));
    }

    /** The listener sees each scene while its frames are in memory. */
    SuiteFindings findings(StudyPlan plan, BiConsumer<String, Findings> listener) {
        long resultBytes = SuiteCache.BYTES_PER_RUN * plan.runs().size();
        return SuiteFindings.of(plan, (scene, ofScene) -> {
            memory.releaseAll();
            memory.hold(resultBytes);
            Study study = ofScene.load(this::read);
            memory.toAnalyse(study.groups().stream()
                    .mapToLong(group -> group.runs().stream()
                            .mapToLong(run -> run.recording().samplesNanos().length)
                            .sum())
                    .max()
                    .orElse(0));
            Findings findings = Findings.of(study);
            listener.accept(scene, findings);
            return findings;
        });
    }

    Recording read(StudyPlan.Run run) {
        LogStore.Log log = logOf(run);
        log.size().reserveToRead(false, memory);
        try (InputStream in = store.open(log)) {
            Recording recording =
                    Plans.pick(Logs.read(log.name(), in, run.read(), Long.MAX_VALUE, Long.MAX_VALUE), run);
            memory.hold(List.of(recording));
            return recording;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As in the folder or zip that it came from. */
    String pathOf(StudyPlan.Run run) {
        return logOf(run).name();
    }

    Bundle.Original original(StudyPlan.Run run) {
        LogStore.Log log = logOf(run);
        return new Bundle.Original(log.name(), () -> store.open(log));
    }

    private LogStore.Log logOf(StudyPlan.Run run) {
        LogStore.Log log = logs.get(Plans.idOf(run));
        if (log == null) {
            throw BadInputException.invalid(run.file() + ": there is no such log; upload it again");
        }
        return log;
    }
}
