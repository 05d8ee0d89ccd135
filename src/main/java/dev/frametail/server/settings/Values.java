package dev.frametail.server.settings;

import dev.frametail.device.Scale;
import dev.frametail.run.Token;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Readers of settings' values. Each throws an {@link IllegalArgumentException} that says what it expected. */
final class Values {
    private Values() {}

    static String text(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("it must not be empty");
        }
        return text;
    }

    /** Expands {@code ~} here, because no shell does it for a value from a file. */
    static Path path(String text) {
        return text.startsWith("~/")
                ? Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), text.substring(2))
                : Path.of(text(text));
    }

    static Path folder(String text) {
        Path folder = path(text);
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IllegalArgumentException("expected a folder that can be written to, not '" + text + "'");
        }
        return folder;
    }

    static Function<String, Integer> whole(int least, int most) {
        return text -> {
            if (!text.matches("\\d{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
                throw new IllegalArgumentException(
                        "expected a whole number from " + least + " to " + most + ", not '" + text + "'");
            }
            return Integer.parseInt(text);
        };
    }

    static Function<String, String> oneOf(String... choices) {
        return text -> {
            if (!List.of(choices).contains(text)) {
                throw new IllegalArgumentException(
                        "expected one of " + String.join(", ", choices) + ", not '" + text + "'");
            }
            return text;
        };
    }

    static Token token(String text) {
        if (!text.matches("\\p{Graph}{16,}")) {
            throw new IllegalArgumentException("expected at least 16 characters of ASCII, without spaces");
        }
        return new Token(text);
    }

    /** Codes and tokens go there, so it must be HTTPS unless it is on this machine. */
    static String issuer(String text) {
        if (!text.matches(
                "(https://[\\w.\\[\\]:-]+|http://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?)(/[^\\s?#]*)?")) {
            throw new IllegalArgumentException(
                    "expected an address such as https://id.example.org/realms/studio; http is only for localhost");
        }
        return text;
    }

    /** The packaged scale, overridden by the lines of the operator's file if there is one. */
    static Scale scale(String file) {
        Map<String, String> lines = PropertiesFile.parse(PropertiesFile.packaged("scale.properties"));
        if (!file.isEmpty()) {
            lines.putAll(PropertiesFile.read(path(file)));
        }
        return Scale.parse(lines);
    }

    /** Empty text means that the setting is not set. */
    static <T> Function<String, Optional<T>> optional(Function<String, T> reader) {
        return text -> text.isEmpty() ? Optional.empty() : Optional.of(reader.apply(text));
    }
}
