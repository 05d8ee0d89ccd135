package dev.frametail.recording;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The user's say in how a log is read. Whatever is null, the reader decides.
 *
 * @param process a process's name or id, or a swap chain's address
 * @param timing {@code presented} or {@code displayed}
 * @param column a column's name, or its number from 1
 * @param unit {@code s}, {@code ms}, {@code us}, {@code ns} or {@code fps}
 * @param values {@code intervals} or {@code timestamps}
 * @param decimal {@code point} or {@code comma}
 * @param frameGeneration {@code on} or {@code off}
 * @param section the name of a mark, whose section is all that is taken
 */
public record ReadOptions(
        @Nullable String process,
        @Nullable String timing,
        @Nullable String column,
        @Nullable String unit,
        @Nullable String values,
        @Nullable String decimal,
        @Nullable String frameGeneration,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String section) {

    public static final ReadOptions AUTOMATIC = new ReadOptions(null, null, null, null, null, null, null, null);

    public ReadOptions {
        requireChoice("timing", timing, "presented", "displayed");
        requireChoice("unit", unit, "s", "ms", "us", "ns", "fps");
        requireChoice("values", values, "intervals", "timestamps");
        requireChoice("decimal", decimal, "point", "comma");
        requireChoice("frameGeneration", frameGeneration, "on", "off");
    }

    public ReadOptions with(Choice choice) {
        Map<String, String> chosen = choice.options();
        return new ReadOptions(
                chosen.getOrDefault("process", process),
                chosen.getOrDefault("timing", timing),
                chosen.getOrDefault("column", column),
                chosen.getOrDefault("unit", unit),
                chosen.getOrDefault("values", values),
                chosen.getOrDefault("decimal", decimal),
                chosen.getOrDefault("frameGeneration", frameGeneration),
                chosen.getOrDefault("section", section));
    }

    /** For a server's recording, to which the choices for other tools' logs do not apply. */
    public ReadOptions onlySection() {
        return new ReadOptions(null, null, null, null, null, null, null, section);
    }

    private static void requireChoice(String option, @Nullable String given, String... choices) {
        if (given != null && !List.of(choices).contains(given)) {
            throw BadInputException.invalid(
                    option + " must be one of " + String.join(", ", choices) + ", not '" + given + "'");
        }
    }
}
