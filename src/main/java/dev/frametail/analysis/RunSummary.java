package dev.frametail.analysis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.frametail.analysis.change.RunCauses;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Distribution;
import dev.frametail.stats.Gaps;
import dev.frametail.stats.Nanos;
import dev.frametail.stats.Rejections;
import dev.frametail.stats.Stats;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that later steps need of one run. It holds no frames, so thousands fit in memory. It is also a run's documented
 * JSON, less the ignored fields; a mapper that does not use annotations stores and restores all of it.
 *
 * @param conditions its labels: the log's with the user's laid over them, or a stream's tags
 * @param otherTools what other tools would print for the raw frames
 * @param validation null unless this is a validation run with a pool to be checked against
 * @param clockStepNanos the coarsest clock that could have given its intervals
 * @param framesHash tells a log that is there twice; null for a stream, since steady browsers do give the same frames
 * @param causes null unless the run was diagnosed
 */
@JsonPropertyOrder({
    "name",
    "format",
    "reading",
    "conditions",
    "scene",
    "raw",
    "trimmed",
    "cleaned",
    "outliers",
    "outlierAboveMs"
})
public record RunSummary(
        String name,
        String format,
        Recording.Reading reading,
        Map<String, String> conditions,
        Scene scene,
        Stats raw,
        Stats trimmed,
        Stats cleaned,
        List<OtherTools.Row> otherTools,
        List<Warning> warnings,
        boolean isValidation,
        @Nullable Validation validation,
        @JsonIgnore Trim trim,
        @JsonIgnore long clockStepNanos,
        @JsonIgnore @Nullable Integer framesHash,
        @JsonIgnore @Nullable RunCauses causes) {

    private static final Recording.Reading STREAMED = new Recording.Reading("intervals", "ms", null, List.of());
    private static final Trim UNTRIMMED = new Trim(0, Integer.MAX_VALUE);

    /** For a log that only says that it had gaps. */
    private static final Gaps ONE_SHORTEST_GAP = new Gaps(1, 1000);

    public static RunSummary of(Study.Run run, Map<String, String> conditions, Method method) {
        Recording recording = run.recording();
        Trim byTime = Trim.byTime(recording, run.scene(), method);
        // Most raw frames are also trimmed ones, so the trimmed pool is extended to the raw one, not built twice.
        Pool pool = new Pool();
        Distribution frames = pool.add(recording, byTime);
        Rejections rejected = recording.frames().rejections();
        Stats trimmed = Stats.of(frames, rejected);
        Trim trim = byTime.withOutliersOf(frames, method);
        boolean hasOutliers = frames.countAbove(trim.longestKeptNanos()) > 0;
        pool.addTrimmedOff(recording, trim);
        Stats raw = Stats.of(frames, rejected);
        List<OtherTools.Row> otherTools = OtherTools.of(frames);
        long clockStepNanos = pool.clockStepNanos();
        Stats cleaned = hasOutliers ? Stats.of(new Pool().add(recording, trim), rejected) : trimmed;
        return new RunSummary(
                        recording.name(),
                        recording.format(),
                        recording.reading(),
                        new TreeMap<>(conditions),
                        run.scene(),
                        raw,
                        trimmed,
                        cleaned,
                        otherTools,
                        recording.warnings(),
                        run.validation(),
                        null,
                        trim,
                        clockStepNanos,
                        Arrays.hashCode(recording.samplesNanos()),
                        null)
                .with(RunChecks.of(run, new Stages(raw, trimmed, cleaned), method));
    }

    /** Of frames that were read without their warm-up, and so have one set of figures for all stages. */
    public static RunSummary ofStream(Map<String, String> tags, Stats figures, long clockStepNanos) {
        return new RunSummary(
                "",
                "stream",
                STREAMED,
                tags,
                Scene.WHOLE,
                figures,
                figures,
                figures,
                List.of(),
                List.of(),
                false,
                null,
                UNTRIMMED,
                clockStepNanos,
                null,
                null);
    }

    /** Under another name and other labels. */
    public RunSummary labelled(String other, Map<String, String> labels) {
        return new RunSummary(
                other,
                format,
                reading,
                labels,
                scene,
                raw,
                trimmed,
                cleaned,
                otherTools,
                warnings,
                isValidation,
                validation,
                trim,
                clockStepNanos,
                framesHash,
                causes);
    }

    public Stages stages() {
        return new Stages(raw, trimmed, cleaned);
    }

    @JsonProperty
    public long outliers() {
        return trimmed.frames() - cleaned.frames();
    }

    @JsonProperty
    public @Nullable Double outlierAboveMs() {
        return trimmed.frames() == 0 ? null : Nanos.toMs((double) trim.longestKeptNanos());
    }

    /** The freezes or pauses that no figure counts. */
    public @Nullable Gaps gaps() {
        return trimmed.gaps() == null && hasWarning(Warning.Code.GAPS) ? ONE_SHORTEST_GAP : trimmed.gaps();
    }

    public boolean hasWarning(Warning.Code code) {
        return warnings.stream().anyMatch(warning -> warning.code() == code);
    }

    public RunSummary with(List<Warning> more) {
        return with(more, validation, causes);
    }

    RunSummary with(List<Warning> more, @Nullable Validation outcome, @Nullable RunCauses diagnosed) {
        List<Warning> all = Stream.concat(warnings.stream(), more.stream()).toList();
        return new RunSummary(
                name,
                format,
                reading,
                conditions,
                scene,
                raw,
                trimmed,
                cleaned,
                otherTools,
                all,
                isValidation,
                outcome,
                trim,
                clockStepNanos,
                framesHash,
                diagnosed);
    }
}
