package dev.frametail.library;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.change.RunCauses;
import dev.frametail.recording.Recording;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What lists and views need of a run. Published views hold these for ever, so a field may be added but not renamed.
 *
 * @param run without its name and labels, which can change, and without its causes
 * @param powerSensor the log's name for the sensor behind {@code framesPerJoule}
 * @param finding the diagnosis's weightiest sentence
 * @param worstMs the longest frame in each of a few equal stretches of the whole run, for a small plot
 */
public record StoredSummary(
        RunSummary run,
        @Nullable Double framesPerJoule,
        @Nullable String powerSensor,
        @Nullable String finding,
        float[] worstMs) {
    /** Raise it whenever the same frames would give another summary. All are then made again in the background. */
    static final int VERSION = 1;

    /** Its objects, and the text that they are read from. */
    static final int HEAP_BYTES = 8192;

    private static final int STRETCHES = 48;

    /** By the records' fields: their annotations describe the API's JSON, which leaves some out. */
    static final ObjectMapper JSON = JsonMapper.builder()
            .disable(MapperFeature.USE_ANNOTATIONS, MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .build();

    static StoredSummary of(Recording recording, RunSummary run, @Nullable RunCauses causes) {
        return new StoredSummary(
                run.labelled("", Map.of()),
                causes == null ? null : causes.framesPerJoule(),
                causes == null ? null : causes.powerSensor(),
                causes == null || causes.findings().isEmpty()
                        ? null
                        : causes.findings().get(0).message(),
                worstMs(recording.samplesNanos()));
    }

    public static StoredSummary parse(String json) {
        return read(json, StoredSummary.class);
    }

    static <T> T read(String json, Class<T> type) {
        try {
            return JSON.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("a stored " + type.getSimpleName() + " cannot be read", e);
        }
    }

    static String write(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The graphics card's mean power. */
    @Nullable
    Double watts() {
        Double fps = run.trimmed().averageFps();
        return fps == null || framesPerJoule == null ? null : fps / framesPerJoule;
    }

    /** A long frame counts in every stretch that it reaches into. */
    private static float[] worstMs(long[] samplesNanos) {
        double stretchNanos = Arrays.stream(samplesNanos).asDoubleStream().sum() / STRETCHES;
        float[] worst = new float[samplesNanos.length == 0 ? 0 : STRETCHES];
        double startNanos = 0;
        for (long nanos : samplesNanos) {
            float ms = Math.round(nanos / 1e5) / 10f;
            int last = Math.min(STRETCHES - 1, (int) ((startNanos + nanos) / stretchNanos));
            for (int stretch = (int) (startNanos / stretchNanos); stretch <= last; stretch++) {
                worst[stretch] = Math.max(worst[stretch], ms);
            }
            startNanos += nanos;
        }
        return worst;
    }
}
