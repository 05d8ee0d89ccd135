package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.stats.Stats;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class StreamDisplayTest {
    private final StringWriter out = new StringWriter();
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void aTerminalGetsOneLineThatIsRedrawnAndClearedForANote() {
        StreamDisplay display = new StreamDisplay(new PrintWriter(out), true, nanos::get);

        display.figures(stats(1));
        display.figures(stats(2));
        display.note("A note.");

        assertThat(out.toString().split("\r\u001b\\[K", -1))
                .satisfiesExactly(
                        start -> assertThat(start).isEmpty(),
                        first -> assertThat(first).contains("1 frame, ").doesNotContain("\n"),
                        second -> assertThat(second).contains("2 frames, ").doesNotContain("\n"),
                        note -> assertThat(note).isEqualToIgnoringNewLines("A note."));
    }

    @Test
    void aFileGetsAPlainLineEveryTwoSeconds() {
        StreamDisplay display = new StreamDisplay(new PrintWriter(out), false, nanos::get);

        for (int frames = 2; frames <= 6; frames++) {
            display.figures(stats(frames));
            nanos.addAndGet(1_000_000_000);
        }

        assertThat(out.toString().lines().map(line -> line.charAt(0))).containsExactly('2', '4', '6');
        assertThat(out.toString())
                .contains("1% low (mean of slowest)", "1% low (percentile)", "0.1% low (mean of slowest)")
                .doesNotContain("\u001b");
    }

    @Test
    void textFromALogCannotSteerTheTerminal() {
        new StreamDisplay(new PrintWriter(out), true, nanos::get).note("game\u001b[2J.exe");

        assertThat(out.toString()).contains("game").doesNotContain("\u001b");
    }

    private static Stats stats(long frames) {
        return new Stats(frames, 0, 10.0 * frames, 100.0, 100.0, null, null, null, 10.0, 0L, null, null, Map.of());
    }
}
