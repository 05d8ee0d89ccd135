package dev.frametail.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Each setting's default and description, read from the one file that operators read too. */
public final class Defaults {
    private static final Pattern DESCRIBED_SETTING = Pattern.compile("^# (.+)\\R([a-z-]+) =(.*)$", Pattern.MULTILINE);
    private static final Map<String, Default> BY_NAME = read();

    public record Default(String value, String description) {}

    private Defaults() {}

    public static Default of(Setting<?> setting) {
        return Objects.requireNonNull(BY_NAME.get(setting.name()), setting.name());
    }

    private static Map<String, Default> read() {
        try (InputStream in = Defaults.class.getResourceAsStream("/conf/frametail.properties")) {
            Matcher found = DESCRIBED_SETTING.matcher(new String(in.readAllBytes(), UTF_8));
            Map<String, Default> defaults = new HashMap<>();
            while (found.find()) {
                defaults.put(found.group(2), new Default(found.group(3).strip(), found.group(1)));
            }
            return defaults;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
