package dev.frametail.recording;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Another way to read a log, which a terminal shows as flags and a page as a button. It may name the user's other
 * programs, so it is only for whoever brought the log.
 *
 * @param options by their names in {@link ReadOptions}, or a suite's {@code layout}
 */
public record Choice(String label, Map<String, String> options) {
    public static Choice of(String label, String... namesAndValues) {
        Map<String, String> options = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            options.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return new Choice(label, options);
    }
}
