package dev.frametail.record.windows;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.stats.Nanos;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On synthetic lists in Windows' layout, with the counters that Wine leaves at 0. */
class WindowsProbeTest {
    private static final long ADDRESS = 0x7000_0000_0000L;
    private static final int ENTRY_BYTES = 512;

    private List<ProcessList.Entry> list = List.of();
    private final WindowsProbe probe = new WindowsProbe(() -> list, "Game.exe", 40);
    private long nanos;

    /** It has one thread, and has counted {@code work} each of ms, MB read and hard faults. */
    private record Listed(long id, long parent, long created, String name, int work) {}

    @Test
    void reportsWhatWasCountedSinceTheLastListAndNeverTheIdleProcess() {
        assertThat(sample(
                        new Listed(0, 0, 0, "", 900),
                        new Listed(8, 4, 1, "game.exe", 100),
                        new Listed(40, 4, 2, "java.exe", 5)))
                .isEmpty();

        assertThat(sample(
                        new Listed(0, 0, 0, "", 990),
                        new Listed(8, 4, 1, "game.exe", 130),
                        new Listed(40, 4, 2, "java.exe", 6),
                        new Listed(12, 4, 3, "MsMpEng.exe", 20)))
                .containsExactly(
                        "threadRunning game.exe 30.0",
                        "gameRead  30.0",
                        "gameFaults  30.0",
                        "programRunning frametail 1.0",
                        "programDisk frametail 1.0",
                        "programRunning MsMpEng.exe 20.0",
                        "programDisk MsMpEng.exe 20.0");
        assertThat(probe.startedIds()).isEmpty();
    }

    @Test
    void theChildOfAnEndedLauncherIsTheGameAndTheNextOwnerOfItsIdIsNot() {
        sample(new Listed(4, 0, 0, "System", 0));
        probe.launched(8);
        sample(new Listed(8, 40, 1, "launcher.exe", 0));
        sample(new Listed(12, 8, 2, "Shipping.exe", 0));
        assertThat(probe.startedIds()).containsExactly(12L);

        assertThat(sample(new Listed(12, 4, 9, "editor.exe", 7))).contains("programRunning editor.exe 7.0");
        assertThat(probe.isGameRunning()).isFalse();
        assertThat(probe.startedIds()).isEmpty();
    }

    private List<String> sample(Listed... processes) {
        ByteBuffer bytes = ByteBuffer.allocate(processes.length * ENTRY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < processes.length; i++) {
            Listed each = processes[i];
            int at = i * ENTRY_BYTES;
            byte[] name = each.name().getBytes(UTF_16LE);
            bytes.putInt(at, i + 1 < processes.length ? ENTRY_BYTES : 0)
                    .putInt(at + 4, 1)
                    .putInt(at + 0x10, each.work())
                    .putLong(at + 0x20, each.created())
                    .putLong(at + 0x28, each.work() * 10_000L)
                    .putChar(at + 0x38, (char) name.length)
                    .putLong(at + 0x40, ADDRESS + at + 0x150)
                    .putLong(at + 0x50, each.id())
                    .putLong(at + 0x58, each.parent())
                    .putLong(at + 0xe8, each.work() * 1_000_000L)
                    .putLong(at + 0x108, each.work() * 10_000L)
                    .putLong(at + 0x130, each.id() + 1)
                    .put(at + 0x150, name);
        }
        list = ProcessList.entries(bytes, ADDRESS);
        List<String> reported = new ArrayList<>();
        nanos += Nanos.PER_SECOND;
        probe.sample(nanos, (signal, thread, name, since, amount) -> reported.add(signal + " " + name + " " + amount));
        return reported;
    }
}
