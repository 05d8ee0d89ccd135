package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.WatchedGame;
import dev.frametail.testing.Zips;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedNamesTest {
    @ParameterizedTest
    @ValueSource(strings = {"analyze", "compare", "suite"})
    void aReportNamesOtherProgramsOnlyIfAskedTo(String command, @TempDir Path folder) throws IOException {
        Path logs = folder.resolve("logs");
        Path before = Files.writeString(
                Files.createDirectories(logs.resolve("game/before")).resolve("1.json"), WatchedGame.file(12));
        Path after = Files.writeString(
                Files.createDirectories(logs.resolve("game/after")).resolve("1.json"), WatchedGame.file(0));
        Path zip = folder.resolve("report.zip");
        List<Object> arguments = new ArrayList<>(List.of(command, "--report", zip));
        arguments.addAll(
                switch (command) {
                    case "analyze" -> List.of(before);
                    case "compare" -> List.of("--baseline", before, "--candidate", after);
                    default -> List.of(logs, "--layout", "scene/configuration");
                });

        Cli unasked = Cli.run(arguments.toArray());
        assertThat(unasked.status()).as(unasked.err()).isZero();
        assertThat(Zips.allText(Files.readAllBytes(zip)))
                .contains("programRunning")
                .doesNotContain("diary_sync");

        arguments.add("--share-names");
        Cli.run(arguments.toArray());
        assertThat(Zips.allText(Files.readAllBytes(zip))).contains("diary_sync");
    }
}
