package dev.frametail.record.linux;

import dev.frametail.recording.Signal;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Notices shaders being added to the files that NVIDIA's driver has open in the game. Steam moves that cache, so it is
 * found by its folder's name. Mesa's writes need no such search, since they have a thread of their own.
 */
final class NvidiaCache {
    private static final int MOST_DESCRIPTORS = 512;

    private final Map<File, Total> sizes = new HashMap<>();

    void search(Path process, long nowNanos) {
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            for (Path descriptor : descriptors.limit(MOST_DESCRIPTORS).toList()) {
                String target = Files.readSymbolicLink(descriptor).toString();
                if (target.contains("/GLCache/") && target.endsWith(".bin")) {
                    // By the descriptor, because the path may be one inside Steam's container.
                    sizes.putIfAbsent(descriptor.toFile(), new Total(false, nowNanos));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // The process has closed a file meanwhile. The next search will do.
        }
    }

    void sample(Sample sample) {
        sizes.entrySet().removeIf(file -> {
            long bytes = file.getKey().length();
            if (file.getValue().rise(bytes, sample.nowNanos()) > 0) {
                sample.sink().add(Signal.SHADER_WRITES, 0, "", file.getValue().sinceNanos(), 1);
            }
            return bytes == 0;
        });
    }
}
