package dev.frametail.server.settings;

import dev.frametail.run.Token;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The value of every setting, all checked before anything starts. */
public final class Settings {
    static final String VARIABLE_PREFIX = "FRAMETAIL_";
    private static final String CONFIG_VARIABLE = VARIABLE_PREFIX + "CONFIG";

    private final Map<Setting<?>, Object> values = new HashMap<>();

    private Settings() {}

    /**
     * Takes each setting from the flags, else the environment, else the file, else its default.
     *
     * @param flags by the settings' names
     * @throws SettingException if any source has an unknown or invalid setting
     */
    public static Settings resolve(Map<String, String> flags, Map<String, String> environment, @Nullable Path config) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.keySet().removeIf(name -> !name.startsWith(VARIABLE_PREFIX));
        // The key of the commands that call a server, which may be run from the same shell.
        variables.remove(VARIABLE_PREFIX + "KEY");
        String configVariable = variables.remove(CONFIG_VARIABLE);
        Path file = config == null && configVariable != null ? Path.of(configVariable) : config;

        Map<Setting<?>, Given> given = new HashMap<>();
        Setting.all()
                .forEach(setting ->
                        given.put(setting, new Given(Defaults.of(setting).value(), setting.name())));
        if (file != null) {
            collect(given, PropertiesFile.read(file), Setting::name, name -> name + " in " + file);
        }
        collect(given, variables, Setting::variable, name -> name);
        collect(given, flags, Setting::name, name -> "--" + name);

        Settings settings = new Settings();
        given.forEach((setting, value) -> settings.values.put(setting, value.parseAs(setting)));
        if (settings.get(Setting.TLS_CERT).isPresent()
                != settings.get(Setting.TLS_KEY).isPresent()) {
            throw new SettingException("The settings tls-cert and tls-key go together; give both");
        }
        if (settings.get(Setting.READ_TOKEN).isPresent()
                && settings.get(Setting.READ_TOKEN).equals(settings.get(Setting.OPERATOR_TOKEN))) {
            throw new SettingException("The setting read-token must differ from operator-token, or it could delete");
        }
        return settings;
    }

    /** For a command that looks for a server on this machine. No other setting can get in its way. */
    public static Path dataDirOf(Map<String, String> environment) {
        String folder = environment.getOrDefault(Setting.DATA_DIR.variable(), "");
        return Setting.DATA_DIR.parse(
                folder.isBlank() ? Defaults.of(Setting.DATA_DIR).value() : folder);
    }

    @SuppressWarnings("unchecked") // Each value was made by its own setting's parser.
    public <T> T get(Setting<T> setting) {
        return (T) Objects.requireNonNull(values.get(setting));
    }

    /** The same settings, with the token that {@code serve} keeps for an operator who has set none. */
    public Settings withOperatorToken(Token token) {
        Settings copy = new Settings();
        copy.values.putAll(values);
        copy.values.put(Setting.OPERATOR_TOKEN, Optional.of(token));
        return copy;
    }

    private record Given(String text, String where) {
        Object parseAs(Setting<?> setting) {
            try {
                return setting.parse(text);
            } catch (IllegalArgumentException e) {
                throw new SettingException("Invalid setting " + where + ": " + e.getMessage());
            }
        }
    }

    private static void collect(
            Map<Setting<?>, Given> given,
            Map<String, String> source,
            Function<Setting<?>, String> nameInSource,
            Function<String, String> where) {
        source.forEach((name, text) -> {
            Setting<?> setting = Setting.all().stream()
                    .filter(known -> nameInSource.apply(known).equals(name))
                    .findFirst()
                    .orElseThrow(() -> new SettingException(
                            "Unknown setting " + where.apply(name) + "; 'frametail serve --help' lists them all"));
            given.put(setting, new Given(text, where.apply(name)));
        });
    }
}
