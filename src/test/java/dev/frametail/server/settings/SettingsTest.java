package dev.frametail.server.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    @TempDir
    private Path folder;

    @Test
    void aFlagWinsOverTheEnvironmentWhichWinsOverTheFileWhichWinsOverTheDefault() throws IOException {
        Path file = file("\uFEFFmax-tags = 1\r\nport = 1\r\nworkers: 1 \r\n");

        Settings settings = Settings.resolve(
                Map.of("port", "3"),
                Map.of(
                        "FRAMETAIL_PORT",
                        "2",
                        "FRAMETAIL_WORKERS",
                        "2",
                        "FRAMETAIL_CONFIG",
                        file.toString(),
                        "PORT",
                        "9"),
                null);

        assertThat(settings.get(Setting.PORT)).isEqualTo(3);
        assertThat(settings.get(Setting.WORKERS)).isEqualTo(2);
        assertThat(settings.get(Setting.MAX_TAGS)).isEqualTo(1);
        assertThat(settings.get(Setting.HOST)).isEqualTo("127.0.0.1");
    }

    @Test
    void anUnknownSettingIsNamedWithItsSource() throws IOException {
        Path file = file("prot = 1");

        assertThatThrownBy(() -> Settings.resolve(Map.of(), Map.of(), file)).hasMessageContaining("prot in " + file);
        assertThatThrownBy(() -> Settings.resolve(Map.of(), Map.of("FRAMETAIL_PROT", "1"), null))
                .hasMessageContaining("Unknown setting FRAMETAIL_PROT");
    }

    @Test
    void anInvalidValueIsNamedWithWhatWasExpectedAndNeverWithAPassword() {
        assertThatThrownBy(() -> Settings.resolve(Map.of("port", "70000"), Map.of(), null))
                .hasMessage("Invalid setting --port: expected a whole number from 0 to 65535, not '70000'");
        assertThatThrownBy(
                        () -> Settings.resolve(Map.of(), Map.of("FRAMETAIL_DATABASE_URL", "mysql://me:hush@db"), null))
                .hasMessageContaining("FRAMETAIL_DATABASE_URL")
                .hasMessageNotContaining("hush");
    }

    @Test
    void aMissingFileIsNamed() {
        assertThatThrownBy(() -> Settings.resolve(Map.of(), Map.of(), folder.resolve("gone.properties")))
                .hasMessageContaining("gone.properties does not exist");
    }

    @Test
    void theFileOfDefaultsIsAValidConfigAndTheManualListsEachOfThem() throws IOException {
        assertThat(Settings.resolve(Map.of(), Map.of(), Path.of("conf/frametail.properties"))
                        .get(Setting.PORT))
                .isEqualTo(8080);

        String manual = Files.readString(Path.of("docs/settings.md"));
        for (Setting<?> setting : Setting.all()) {
            String value = Defaults.of(setting).value();
            assertThat(manual)
                    .contains("| `" + setting.name() + "` | " + (value.isEmpty() ? "none" : "`" + value + "`") + " |");
        }
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("mine.properties"), text);
    }
}
