package dev.frametail.lab;

import dev.frametail.diagnosis.Diagnosis;
import dev.frametail.job.JobExecutor;
import dev.frametail.job.MemoryReservation;
import dev.frametail.project.Rights;
import dev.frametail.project.Thing;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Channel;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.DiagnosedLog;
import dev.frametail.report.chart.Plots;
import dev.frametail.report.chart.Trace;
import dev.frametail.report.document.Documented;
import dev.frametail.report.render.Post;
import dev.frametail.report.sections.DiagnosisSection;
import dev.frametail.report.sections.Posts;
import dev.frametail.run.RunState;
import dev.frametail.run.store.StoredRecording;
import dev.frametail.stats.Distribution;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Works on all the frames of one stored run. An answer is empty if there is no such run. */
public final class RunAnalyses {
    private final LabServices services;
    private final JobExecutor jobs;

    RunAnalyses(LabServices services, JobExecutor jobs) {
        this.services = services;
        this.jobs = jobs;
    }

    public Future<Optional<Documented<DiagnosedLog>>> diagnosis(Thing thing) {
        return analyse(thing, Channel.ALL, RunAnalyses::diagnose);
    }

    public Future<Optional<Trace>> trace(Thing thing, Trace.Request request) {
        return analyse(thing, request.channels(), (run, memory) -> {
            memory.borrow(Trace.workingBytes(run, request));
            return Trace.of(run, request);
        });
    }

    public Future<Optional<Plots.Percentiles>> percentiles(Thing thing) {
        return analyse(thing, Set.of(), (run, memory) -> {
            long[] samplesNanos = run.frames().samplesNanos();
            memory.toAnalyse(samplesNanos.length);
            return Plots.Percentiles.of(Distribution.of(samplesNanos));
        });
    }

    /** Makes something of the run's answer, off the event loop. */
    public <T> Future<Optional<T>> post(Thing thing, boolean sharesNames, Function<Post, T> renderer) {
        return analyse(thing, Channel.ALL, (run, memory) -> {
            memory.borrow(bytesToDiagnose(run) + Post.WORKING_BYTES);
            return renderer.apply(
                    Posts.of(run.name(), sharesNames ? run : run.withoutProgramNames(), run.conditions()));
        });
    }

    static Documented<DiagnosedLog> diagnose(Recording run, MemoryReservation memory) {
        memory.borrow(bytesToDiagnose(run));
        DiagnosedLog log = DiagnosedLog.of(run);
        return new Documented<>(log, DiagnosisSection.forPage(log, run.warnings()));
    }

    private static long bytesToDiagnose(Recording run) {
        int readings = run.sensors().stream()
                .mapToInt(sensor -> sensor.values().length)
                .max()
                .orElse(0);
        return Diagnosis.workingBytes(Math.max(run.frames().rows(), readings));
    }

    private <T> Future<Optional<T>> analyse(
            Thing thing, Set<Channel> channels, BiFunction<Recording, MemoryReservation, T> analysis) {
        return jobs.submit(memory -> services.runs()
                .recording(thing.id())
                .await()
                .map(stored -> {
                    List<Recording> run = load(stored, channels, memory);
                    memory.hold(run);
                    return analysis.apply(
                            Rights.maySeeProgramNames(thing)
                                    ? run.get(0)
                                    : run.get(0).withoutProgramNames(),
                            memory);
                }));
    }

    /** A finished run never changes, so it is cached with all its channels for the zooms that follow, if they fit. */
    private List<Recording> load(StoredRecording stored, Set<Channel> wanted, MemoryReservation memory) {
        LabCache cache = services.cache();
        LabCache.LogKey key =
                new LabCache.LogKey(stored.run().header().id(), ReadOptions.AUTOMATIC, LogSize.Columns.ALL);
        List<Recording> cached = cache.get(key);
        if (cached != null) {
            return cached;
        }
        boolean isToBeCached = stored.run().state() == RunState.FINISHED
                && cache.hasRoomFor(stored.heapBytes(Channel.ALL, StoredRecording.ALL_ROWS) / 2);
        // Without their steps, spot samples would pass for frames.
        Set<Channel> channels = new TreeSet<>(Set.of(Channel.SAMPLE_STEP));
        channels.addAll(isToBeCached ? Channel.ALL : wanted);
        memory.borrow(stored.heapBytes(channels, StoredRecording.ALL_ROWS));
        Recording loaded = stored.load(channels, StoredRecording.ALL_ROWS);
        boolean mayLackItsLogsChannels = isToBeCached && stored.origin() == null;
        List<Recording> run = List.of(
                mayLackItsLogsChannels ? fromItsLog(key.log(), loaded, memory).orElse(loaded) : loaded);
        if (isToBeCached) {
            cache.put(key, run);
        }
        return run;
    }

    /**
     * An upload from before channels were stored has only intervals, but its log was kept. The options that it was read
     * with were not, so a reading counts only if it gives the very same samples.
     */
    private Optional<Recording> fromItsLog(UUID run, Recording stored, MemoryReservation memory) {
        LogStore.Log log = services.logs().ofRun(run).orElse(null);
        if (log == null || !LogSize.channelsFit(List.of(log.size()), memory)) {
            return Optional.empty();
        }
        log.size().reserveToRead(LogSize.Columns.ALL, memory);
        try (InputStream in = services.logs().open(log)) {
            return log
                    .size()
                    .read(log.name(), in, ReadOptions.AUTOMATIC, LogSize.Columns.ALL, Long.MAX_VALUE, Long.MAX_VALUE)
                    .stream()
                    .filter(read -> Arrays.equals(read.samplesNanos(), stored.samplesNanos()))
                    .findFirst();
        } catch (BadInputException needsOptions) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
