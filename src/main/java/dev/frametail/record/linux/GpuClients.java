package dev.frametail.record.linux;

import dev.frametail.recording.Signal;
import dev.frametail.stats.Nanos;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A process's time on the GPU and its video memory, where the driver puts them into DRM's {@code fdinfo}. */
final class GpuClients implements AutoCloseable {
    private static final long READ_EVERY_NANOS = Nanos.PER_SECOND / 10;
    private static final long SEARCH_EVERY_NANOS = 10 * Nanos.PER_SECOND;

    /** Wine may hold many thousands of descriptors, and opens the GPU early. */
    private static final int MOST_DESCRIPTORS = 512;

    /** The engine that draws, as AMD's, Intel's and Qualcomm's drivers name it. */
    private static final List<String> ENGINES = List.of("drm-engine-gfx:", "drm-engine-render:", "drm-engine-gpu:");

    private static final List<String> MEMORIES =
            List.of("drm-resident-vram:", "drm-memory-vram:", "drm-resident-vram0:", "drm-resident-local0:");

    private record Client(ProcFile info, Total busy) {}

    private final Path process;
    private final Map<String, Client> clients = new HashMap<>();
    private boolean hasSearched;
    private long searchedNanos;
    private long readNanos;

    GpuClients(Path process) {
        this.process = process;
    }

    void sample(Sample sample, Signal signal, String name) {
        long nowNanos = sample.nowNanos();
        if (!sample.hasGpu() || (hasSearched && nowNanos - readNanos < READ_EVERY_NANOS)) {
            return;
        }
        readNanos = nowNanos;
        if (!hasSearched || nowNanos - searchedNanos > SEARCH_EVERY_NANOS) {
            search(nowNanos);
        }
        // Several descriptors may stand for one client, and then show the same figures.
        Set<Long> seen = new HashSet<>();
        ProcText text = sample.text();
        for (Iterator<Client> each = clients.values().iterator(); each.hasNext(); ) {
            Client client = each.next();
            if (!client.info().readInto(text)) {
                each.remove();
            } else if (text.after("drm-client-id:") >= 0 && seen.add(text.after("drm-client-id:"))) {
                long busyNanos = client.busy().rise(Math.max(0, largest(text, ENGINES)), nowNanos);
                long sinceNanos = client.busy().sinceNanos();
                sample.sink().add(signal, 0, name, sinceNanos, Nanos.toMs((double) busyNanos));
                if (signal == Signal.GAME_GPU) {
                    double seconds = (double) (nowNanos - sinceNanos) / Nanos.PER_SECOND;
                    sample.sink().add(Signal.GAME_VIDEO_MEMORY, 0, "", sinceNanos, megabytes(text) * seconds);
                }
            }
        }
    }

    private void search(long nowNanos) {
        hasSearched = true;
        searchedNanos = nowNanos;
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(process.resolve("fd"))) {
            Iterator<Path> each = descriptors.iterator();
            for (int count = 0; count < MOST_DESCRIPTORS && each.hasNext(); count++) {
                Path descriptor = each.next();
                if (Files.readSymbolicLink(descriptor).startsWith("/dev/dri")) {
                    clients.computeIfAbsent(
                            String.valueOf(descriptor.getFileName()),
                            number -> new Client(
                                    new ProcFile(process.resolve("fdinfo/" + number)), new Total(false, nowNanos)));
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // Another user's process, or one that is closing its files.
        }
    }

    private static long largest(ProcText text, List<String> keys) {
        return keys.stream().mapToLong(text::after).max().orElse(-1);
    }

    /** A size is in bytes, KiB or MiB. */
    private static double megabytes(ProcText text) {
        return text.toString()
                .lines()
                .filter(line -> MEMORIES.stream().anyMatch(line::startsWith))
                .mapToDouble(line -> text.after(line.substring(0, line.indexOf(':') + 1))
                        * (line.endsWith("MiB") ? 1 << 20 : line.endsWith("KiB") ? 1 << 10 : 1)
                        / 1e6)
                .max()
                .orElse(0);
    }

    @Override
    public void close() {
        clients.values().forEach(client -> client.info().close());
    }
}
