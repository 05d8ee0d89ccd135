package dev.frametail.record.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.frametail.recording.Signal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a synthetic {@code /proc}, for what a test machine's kernel and hardware may lack. */
class ProcProbeTest {
    private static final int RECORDER = 10;
    private static final int GAME = 20;
    private static final int OTHER = 30;

    @TempDir
    private Path root;

    private final Map<String, Double> counted = new HashMap<>();
    private long nowNanos = 1;

    @BeforeEach
    void startProcesses() throws IOException {
        write("proc/loadavg", "0.1 0.1 0.1 1/99 30\n");
        stat(RECORDER, "java", 1, 0);
        stat(GAME, "a) game (1", RECORDER, 0);
        stat(OTHER, "obs", 1, 0);
    }

    @Test
    void aKernelWithoutSchedstatOrIoCountsWhatItCanAndSaysSo() throws IOException {
        try (ProcProbe probe = new ProcProbe(root, "mark", RECORDER)) {
            sample(probe, 1);
            stat(GAME, "a) game (1", RECORDER, 7);
            sample(probe, 5);

            assertThat(counted).containsEntry("threadRunning a) game (1", 70.0);
            assertThat(probe.signals()).doesNotContain(Signal.THREAD_QUEUED, Signal.GAME_READ);
            assertThat(String.join(" ", probe.shortcomings()))
                    .contains("CONFIG_SCHED_INFO", "CONFIG_TASK_IO_ACCOUNTING");
        }
    }

    @Test
    void aProgramIsNamedWithoutItsArgumentsOrPath() throws IOException {
        try (ProcProbe probe = new ProcProbe(root, "mark", RECORDER)) {
            sample(probe, 1);
            stat(OTHER, "ssh me@secret", 1, 5);
            stat(RECORDER, "java", 1, 2);
            sample(probe, 5);

            assertThat(counted)
                    .containsOnly(Map.entry("programRunning ssh", 50.0), Map.entry("programRunning frametail", 20.0));
        }
    }

    @Test
    void aProgramThatAlwaysWorksALittleIsNeverFoundWithSecondsOfWorkAtOnce() throws IOException {
        for (int id = 100; id < 300; id++) {
            stat(id, "idle", 1, 0);
        }
        List<Double> readings = new ArrayList<>();
        try (ProcProbe probe = new ProcProbe(root, "mark", RECORDER)) {
            for (int sample = 0; sample < 600; sample++, nowNanos += 20_000_000) {
                if (sample % 10 == 0) {
                    stat(OTHER, "browser", 1, sample / 10);
                }
                probe.sample(nowNanos, (signal, thread, name, since, amount) -> {
                    if (name.equals("browser")) {
                        readings.add(amount);
                    }
                });
            }
        }

        assertThat(readings).hasSizeGreaterThan(30);
        assertThat(readings.subList(1, readings.size())).allMatch(ms -> ms <= 20);
    }

    @Test
    void anOrphanWithTheGamesEnvironmentIsTheGames() throws IOException {
        try (ProcProbe probe = new ProcProbe(root, "mark", RECORDER)) {
            sample(probe, 1);
            stat(31, "Game.exe", 1, 3);
            write("proc/31/status", "Name:\tGame.exe\nTgid:\t31\nPid:\t31\nPPid:\t1\n");
            write("proc/31/environ", "A=1\0MANGOHUD_CONFIG=output_folder=mark\0");
            write("proc/loadavg", "0.1 0.1 0.1 1/99 31\n");
            sample(probe, 1);

            assertThat(counted).containsOnly(Map.entry("threadRunning Game.exe", 30.0));
        }
    }

    @Test
    void drmCountsEachClientOnce() throws IOException {
        Files.createDirectories(root.resolve("dev/dri"));
        for (String descriptor : new String[] {GAME + "/fd/5", GAME + "/fd/6", OTHER + "/fd/9"}) {
            Files.createDirectories(root.resolve("proc/" + descriptor).getParent());
            Files.createSymbolicLink(root.resolve("proc/" + descriptor), Path.of("/dev/dri/renderD128"));
        }
        drm(1_000_000_000, 5_000_000);
        try (ProcProbe probe = new ProcProbe(root, "mark", RECORDER)) {
            sample(probe, 1);
            stat(OTHER, "obs", 1, 2);
            sample(probe, 4);
            drm(1_080_000_000, 35_000_000);
            sample(probe, 1);
            stat(OTHER, "obs", 1, 4);
            sample(probe, 4);

            assertThat(counted).containsEntry("gameGpu ", 80.0).containsEntry("programGpu obs", 30.0);
            assertThat(counted.get("gameVideoMemory ")).isCloseTo(2147.5 * 0.1, within(0.1));
        }
    }

    /** As amdgpu and i915 write it. */
    private void drm(long gameNanos, long otherNanos) throws IOException {
        String amd =
                "pos:\t0\nflags:\t02100002\ndrm-driver:\tamdgpu\ndrm-client-id:\t41\ndrm-memory-vram:\t2097152 KiB\n"
                        + "drm-memory-gtt: \t8192 KiB\ndrm-engine-gfx:\t" + gameNanos + " ns\ndrm-engine-dec:\t9 ns\n";
        write("proc/" + GAME + "/fdinfo/5", amd);
        write("proc/" + GAME + "/fdinfo/6", amd);
        write(
                "proc/" + OTHER + "/fdinfo/9",
                "drm-driver:\ti915\ndrm-client-id:\t7\ndrm-engine-render:\t" + otherNanos + " ns\n");
    }

    private void sample(ProcProbe probe, int times) {
        for (int i = 0; i < times; i++, nowNanos += 20_000_000) {
            probe.sample(nowNanos, (signal, thread, name, since, amount) -> {
                if (amount > 0) {
                    counted.merge(signal + " " + name, amount, Double::sum);
                }
            });
        }
    }

    private void stat(int id, String name, int parent, int ticks) throws IOException {
        String line =
                id + " (" + name + ") S " + parent + " 1 1 0 -1 4194304 100 0 0 0 " + ticks + " 0 0 0 20 0 1 0 5\n";
        write("proc/" + id + "/stat", line);
        write("proc/" + id + "/task/" + id + "/stat", line);
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }
}
