package dev.frametail.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Random;

/** Writes a reviewer's synthetic logs as game/resolution/gpu, in PresentMon's format and with the card's power. */
public record ReviewFolder(Path root, int seconds) {
    public static final Instant LAST_YEAR = Instant.parse("2025-03-04T10:00:00Z");

    /** Three runs, ten minutes apart. */
    public ReviewFolder add(String folder, double fps, int watts, Instant at) throws IOException {
        Files.createDirectories(root.resolve(folder));
        for (int run = 1; run <= 3; run++) {
            Path file = root.resolve(folder).resolve("run" + run + ".csv");
            Files.writeString(file, log(folder + at + run, fps, watts));
            Files.setLastModifiedTime(file, FileTime.from(at.plusSeconds(600L * run)));
        }
        return this;
    }

    /** Doom and Café at 1080p and 4K. The RTX 4080 is 20% faster than the RTX 4070, and draws 300 W against 200. */
    public ReviewFolder addTwoCards() throws IOException {
        for (String game : List.of("Doom", "Café")) {
            for (String resolution : List.of("1080p", "4K")) {
                double fps = resolution.equals("4K") ? 50 : 100;
                add(game + "/" + resolution + "/RTX 4070", fps, 200, LAST_YEAR);
                add(game + "/" + resolution + "/RTX 4080", 1.2 * fps, 300, LAST_YEAR);
            }
        }
        return this;
    }

    public String log(String seed, double fps, int watts) {
        Random random = new Random(seed.hashCode());
        StringBuilder log = new StringBuilder(
                "Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsInPresentAPI,MsGPUBusy,GPUPower\n");
        for (int frame = 0; frame < seconds * fps; frame++) {
            double ms = Math.round(1e7 / fps * (0.98 + 0.04 * random.nextDouble())) / 1e4;
            log.append("synthetic.exe,1,0x1,")
                    .append(ms)
                    .append(",0.1,")
                    .append(ms)
                    .append(',')
                    .append(watts)
                    .append('\n');
        }
        return log.toString();
    }
}
