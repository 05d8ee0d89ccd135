package dev.frametail.recording;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.frametail.stats.Gaps;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reason to look at a run again. It never drops the run.
 *
 * @param choices never stored, nor part of anything that can be shared
 */
@JsonIgnoreProperties("choices")
public record Warning(Code code, String message, List<Choice> choices) {
    /** Of a run that has {@link Channel#SAMPLE_STEP}. */
    public static final Warning STREAMED_SAMPLES = new Warning(
            Code.SAMPLED,
            "The rows are spot samples: the frames between them are lost, and no low is a true one. Set the tool to log"
                    + " every frame; in MangoHud, that is log_interval=0.");

    /** Stored runs and recording files may have a message that goes on to list the user's other programs. */
    public Warning {
        if (code == Code.SEVERAL_STREAMS) {
            message = message.replaceFirst("(?s)[;.] --process picks another.*", ".");
        }
    }

    @JsonCreator
    public Warning(@JsonProperty("code") Code code, @JsonProperty("message") String message) {
        this(code, message, List.of());
    }

    public enum Code {
        SEVERAL_STREAMS,
        SAMPLED,
        TOO_SHORT,
        FRAME_COUNT,
        DAMAGED,
        FRAME_GENERATION,
        ODD_RUN,
        FEW_RUNS,
        MIXED_CONDITIONS,
        DUPLICATE,
        WORST_TRIMMED,
        GAPS,
        CHANNELS_LEFT_OUT,
        MIXED_APPLICATIONS,
        DOUBTFUL_TIMES;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The warnings, with one of these gaps in place of any earlier one. */
    public static List<Warning> withGaps(List<Warning> warnings, @Nullable Gaps gaps) {
        return Stream.concat(
                        warnings.stream().filter(warning -> warning.code() != Code.GAPS),
                        Stream.ofNullable(gaps).map(Warning::of))
                .toList();
    }

    public static Warning of(Gaps gaps) {
        String which = gaps.count() == 1 ? "1 gap of" : String.format(Locale.ROOT, "%,d gaps, longest", gaps.count());
        return new Warning(
                Code.GAPS,
                String.format(
                        Locale.ROOT,
                        "The run froze or paused, which no figure counts: %s %.1f s.",
                        which,
                        gaps.longestMs() / 1000));
    }
}
