package dev.frametail.logs;

import static dev.frametail.logs.Samples.read;
import static dev.frametail.logs.Samples.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Recording;
import dev.frametail.recording.Warning;
import org.junit.jupiter.api.Test;

/** Synthetic lines in the layout that Apple documents. */
class MetalHudTest {
    private static final String SECOND = ",20.00,4.10".repeat(50);

    @Test
    void theBusiestProcessIsReadAmongOtherOutput() {
        Recording recording = read("Loading level 2, 3\n" + line("My Game[7:1]", 0, SECOND)
                + line("helper[8:2]", 0, ",33.33,1") + "done\n" + line("My Game[7:3]", 50, SECOND));

        assertThat(recording.samplesNanos()).hasSize(100).containsOnly(20_000_000);
        assertThat(recording.conditions()).containsEntry("application", "My Game");
        assertThat(recording.warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).doesNotContain("helper"));
        assertThat(recording.choices())
                .singleElement()
                .satisfies(choice -> assertThat(choice.options()).containsEntry("process", "8"));
    }

    @Test
    void theFrameNumbersShowPairsThatAreWrittenTwiceAndLinesThatAreLost() {
        String twice = line("g[7:1]", 50, SECOND + SECOND) + line("g[7:1]", 100, SECOND + SECOND);
        String lost = line("g[7:1]", 0, SECOND) + line("g[7:1]", 50, SECOND) + line("g[7:1]", 150, SECOND);

        assertThat(read(twice).samplesNanos()).hasSize(100);
        assertThat(read(lost).warnings()).map(Warning::code).containsExactly(Warning.Code.FRAME_COUNT);
    }

    @Test
    void theSystemsLogWithItsFramesHiddenIsRefused() {
        assertThat(refusal(line("g[7:1]", 0, "<private>"))).hasMessageContaining("start the game from Terminal");
    }

    private static String line(String process, int frame, String frames) {
        return "2026-01-05 10:00:00.125 " + process + " metal-HUD: " + frame + ",12.50,300.25" + frames + "\n";
    }
}
