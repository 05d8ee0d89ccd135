package dev.frametail.record.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.frametail.record.Game;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MangoHudTest {
    @TempDir
    private Path folder;

    @Test
    void aMissingMangoHudNamesTheLineThatInstallsIt() throws IOException {
        Path release = Files.writeString(folder.resolve("os-release"), "NAME=SteamOS\nID=steamos\nID_LIKE=arch\n");

        assertThatThrownBy(() -> MangoHud.find(Map.of("PATH", folder.toString()), release))
                .hasMessageEndingWith("sudo pacman -S mangohud lib32-mangohud");
    }

    @Test
    void theUsersOwnSettingsStay() throws IOException {
        Map<String, String> byVariable = new HashMap<>(Map.of("MANGOHUD_CONFIG", "fps_limit=40"));
        Map<String, String> byFile = new HashMap<>(Map.of("HOME", folder.toString()));
        Path config = Files.createDirectories(folder.resolve(".config/MangoHud"));
        Files.writeString(config.resolve("MangoHud.conf"), "fps_limit=60");
        Files.writeString(config.resolve("wine-Game.conf"), "fps_limit=90");

        MangoHud.configure(byVariable, List.of("log_interval=0"));
        MangoHud.configureByFile(
                byFile,
                List.of("proton", "run", "/games/Game.exe"),
                List.of("log_interval=0"),
                "control=ours",
                folder.resolve("ours"));

        assertThat(byVariable).containsEntry("MANGOHUD_CONFIG", "fps_limit=40,log_interval=0");
        assertThat(folder.resolve("ours")).hasContent("fps_limit=90\nlog_interval=0\ncontrol=ours\n");
    }

    @Test
    void aRunIsNamedAfterTheGameAndNotAfterSteam() {
        String steam = "/steam/reaper SteamLaunch AppId=1 -- /steam/entry --verb=run -- ";

        assertThat(subject(steam + "/steam/proton waitforexitandrun /games/Game.exe -dx11"))
                .isEqualTo("Game.exe");
        assertThat(subject(steam + "/games/start.sh")).isEqualTo("start.sh");
        assertThat(subject("./game -- level")).isEqualTo("game");
    }

    @Test
    void theGamesLogsAreJoinedWithoutALaunchersOrARowThatACrashCutOff() throws IOException {
        Instant now = Instant.now();
        log("launcher_2026-01-01_10-00-00.csv", "100,10,10000000\n100,10,20000000\n", now.minusSeconds(30));
        log(
                "game_2026-01-01_10-00-10.csv",
                "5,200,200000000\n100,10,210000000\n50,20,230000000\n",
                now.minusSeconds(9));
        log("game_2026-01-01_10-00-20.csv", "100,10,500000000\n25,40,540000000\n100,10,55", now.minusSeconds(2));
        LogFolder logs = new LogFolder(folder);
        logs.poll();

        try (JoinedLog joined = new JoinedLog(logs.ofGame())) {
            assertThat(new String(joined.readAllBytes(), StandardCharsets.UTF_8))
                    .isEqualTo("fps,frametime,elapsed\n100,10,210000000\n50,20,230000000\n25,40,270000000\n");
            long[] ends = joined.endNanosOfLast(3);
            assertThat(ends[1] - ends[0]).isEqualTo(20_000_000);
            assertThat(Math.round((ends[2] - ends[1]) / 1e9)).isEqualTo(7);
            assertThat(Math.round(joined.gapsNanos() / 1e9)).isEqualTo(7);
        }
    }

    private static String subject(String command) {
        return new LinuxRecorder(new Game(List.of(command.split(" ", -1)))).subject();
    }

    private void log(String name, String rows, Instant changed) throws IOException {
        Files.setLastModifiedTime(
                Files.writeString(folder.resolve(name), "fps,frametime,elapsed\n" + rows), FileTime.from(changed));
    }
}
