package dev.frametail.cli;

import dev.frametail.server.settings.Defaults;
import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives a command {@code --config} and a flag for each of the server's settings. */
final class SettingFlags implements IModelTransformer {
    private static final String CONFIG = "--config";

    @Override
    public CommandSpec transform(CommandSpec command) {
        return add(command, Setting.all());
    }

    /** Only the flags that say where the database is. */
    static final class OfDatabase implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            return add(command, List.of(Setting.DATA_DIR, Setting.DATABASE_URL));
        }
    }

    private static CommandSpec add(CommandSpec command, List<Setting<?>> settings) {
        command.addOption(OptionSpec.builder(CONFIG)
                .type(Path.class)
                .paramLabel("FILE")
                .description("A file of 'name = value' lines, with the names of these flags.")
                .build());
        for (Setting<?> setting : settings) {
            Defaults.Default given = Defaults.of(setting);
            command.addOption(OptionSpec.builder(setting.flag())
                    .type(String.class)
                    .paramLabel(given.value().matches("\\d+") ? "N" : "VALUE")
                    .description(given.description() + (given.value().isEmpty() ? "" : " Default: " + given.value()))
                    .build());
        }
        return command;
    }

    static Settings resolve(CommandSpec command) {
        Map<String, String> flags = new HashMap<>();
        for (Setting<?> setting : Setting.all()) {
            OptionSpec option = command.findOption(setting.flag());
            String value = option == null ? null : option.getValue();
            if (value != null) {
                flags.put(setting.name(), value);
            }
        }
        return Settings.resolve(
                flags, System.getenv(), command.findOption(CONFIG).getValue());
    }
}
