package dev.frametail.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LiveLogTest {
    private static final String HEADER = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n";

    private final List<Long> nanos = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int stretchFrames;

    @Test
    void everyFormatGivesItsFramesWhenTheyComeAByteAtATime() throws Exception {
        for (String log : Samples.TABLES) {
            for (byte[] bytes : List.of(
                    Samples.bytes(log),
                    log.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16),
                    Samples.gzip(Samples.bytes(log)))) {
                nanos.clear();

                read(new ByteArrayInputStream(bytes) {
                    @Override
                    public synchronized int read(byte[] into, int offset, int length) {
                        return super.read(into, offset, Math.min(1, length));
                    }

                    @Override
                    public synchronized int available() {
                        return 1;
                    }
                });

                assertThat(nanos)
                        .as(log)
                        .isEqualTo(Arrays.stream(Samples.NANOS).boxed().toList());
            }
        }
    }

    @Test
    void whatIsAlreadyWrittenIsJudgedAsAWhole() throws Exception {
        read(parts(HEADER + "launcher.exe,5,0xB0,33\n".repeat(6000) + "game.exe,7,0xA0,10\n".repeat(7000)));

        assertThat(nanos).hasSize(7000).containsOnly(10_000_000L);
    }

    @Test
    void halfALineDoesNotHoldBackTheRowsBeforeItAndIsLeftOutOnStopping() throws Exception {
        InputStream stopped = new FilterInputStream(InputStream.nullInputStream()) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                assertThat(nanos).hasSize(5);
                throw new InterruptedIOException();
            }
        };
        InputStream slowHalf =
                new ByteArrayInputStream(
                        Samples.bytes(HEADER + "game.exe,7,0xA0,10\n".repeat(5) + "game.exe,7,0xA0,1")) {
                    @Override
                    public synchronized int read(byte[] into, int offset, int length) {
                        return super.read(into, offset, Math.min(1, length));
                    }
                };

        read(new SequenceInputStream(slowHalf, stopped));

        assertThat(nanos).hasSize(5).containsOnly(10_000_000L);
    }

    @Test
    void anOldLogWithoutTheGameIsNoFaultWhenItIsOverwritten() throws Exception {
        InputStream overwritten = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new InterruptedIOException();
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        };

        read(
                new SequenceInputStream(parts(HEADER + "editor.exe,9,0xE0,50\n".repeat(5)), overwritten),
                "process",
                "game.exe");

        assertThat(nanos).isEmpty();
        assertThat(notes).singleElement().asString().contains("has no process 'game.exe'");
    }

    @Test
    void theUnitOfTheFirstRowsHoldsForTheRest() throws Exception {
        read(parts(Samples.MANGOHUD_0_6, "100,10000,50,91875000\n"));

        assertThat(stretchFrames).isEqualTo(4);
        assertThat(nanos).hasSize(5).endsWith(10_000_000L);
    }

    @Test
    void theDesktopIsNotTakenForTheGameAndTheGamesNewSwapChainTakesOver() throws Exception {
        String desktop = "dwm.exe,1,0xD0,16\n";

        read(parts(
                HEADER + desktop.repeat(400),
                "game.exe,7,0xA0,10\n".repeat(3),
                (desktop + "game.exe,7,0xA0,10\ngame.exe,7,0xC0,99\n").repeat(400),
                "game.exe,7,0xB0,20\n".repeat(350),
                "editor.exe,9,0xE0,50\n".repeat(400)));

        assertThat(nanos.subList(0, 403)).containsOnly(10_000_000L);
        assertThat(nanos.subList(403, nanos.size())).hasSize(350).containsOnly(20_000_000L);
        assertThat(notes)
                .anyMatch(note -> note.contains("No frames of a game yet"))
                .anyMatch(note -> note.contains("has stopped"));
    }

    /** A writer that pauses after each part. */
    private static InputStream parts(String... parts) {
        InputStream all = InputStream.nullInputStream();
        for (String part : parts) {
            all = new SequenceInputStream(all, new ByteArrayInputStream(Samples.bytes(part)));
        }
        return all;
    }

    private void read(InputStream log, String... flags) throws IOException, InterruptedException {
        LiveLog.read("run.csv", log, Samples.options(flags), Set.of(), 50_000_000, new LiveLog.Listener() {
            @Override
            public void begin(Recording stretch) {
                stretchFrames = stretch.samplesNanos().length;
                Arrays.stream(stretch.samplesNanos()).forEach(nanos::add);
            }

            @Override
            public void interval(double ms) {
                nanos.add(Nanos.fromMs(ms));
            }

            @Override
            public void note(String sentence) {
                notes.add(sentence);
            }
        });
    }
}
