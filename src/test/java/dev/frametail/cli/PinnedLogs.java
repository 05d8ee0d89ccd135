package dev.frametail.cli;

import dev.frametail.logs.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** The synthetic logs behind {@link PinnedResultsTest}. Java specifies {@link Random}, so they are the same everywhere. */
final class PinnedLogs {
    private PinnedLogs() {}

    static void writeTo(Path folder) throws IOException {
        Path formats = Files.createDirectory(folder.resolve("formats"));
        for (Map.Entry<String, String> sample : Samples.BY_FILE_NAME.entrySet()) {
            Files.writeString(formats.resolve(sample.getKey()), sample.getValue());
        }
        double[] gameMs = framesMs(1, 1300, 12);
        Files.writeString(folder.resolve("desktop.csv"), presentMon(gameMs));
        Files.writeString(folder.resolve("fraps.csv"), fraps(gameMs, 150));
        Files.writeString(folder.resolve("spot-samples.csv"), mangoHudEvery100Ms(framesMs(2, 150, 10)));
        Path before = Files.createDirectory(folder.resolve("before"));
        Path after = Files.createDirectory(folder.resolve("after"));
        for (int run = 1; run <= 2; run++) {
            Files.writeString(before.resolve("old-" + run + ".csv"), fraps(framesMs(10 + run, 500, 12), 0));
            Files.writeString(after.resolve("new-" + run + ".csv"), fraps(framesMs(20 + run, 500, 14), 0));
            for (int cell = 0; cell < 4; cell++) {
                Path place = folder.resolve("suite/" + (cell < 2 ? "Caves" : "Plains") + (cell % 2 == 0 ? "/A" : "/B"));
                writeRun(place, run, framesMs(100 + 10 * cell + run, 500, 10 + 2 * cell));
            }
            for (int commit = 0; commit < 10; commit++) {
                writeRun(
                        folder.resolve("history/c" + commit),
                        run,
                        framesMs(200 + 10 * commit + run, 500, commit < 6 ? 12 : 16));
            }
        }
    }

    private static void writeRun(Path folder, int run, double[] framesMs) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve("run" + run + ".csv"), fraps(framesMs, 0));
    }

    /** Within 10% of the typical time, but for a hitch in about one frame of fifty. */
    static double[] framesMs(long seed, int frames, double typicalMs) {
        Random random = new Random(seed);
        return IntStream.range(0, frames)
                .mapToDouble(frame -> typicalMs * (0.9 + 0.2 * random.nextDouble()) * (random.nextInt(50) == 0 ? 4 : 1))
                .toArray();
    }

    /** Three swap chains. The game's has dropped frames, three rejected rows and a damaged one. */
    private static String presentMon(double[] framesMs) {
        Map<Integer, String> unusable = Map.of(40, "NA", 400, "0", 401, "-1", 700, "oops");
        StringBuilder log = new StringBuilder(
                "Application,ProcessID,SwapChainAddress,Dropped,TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange\n");
        double seconds = 1;
        double sinceShownMs = 0;
        for (int frame = 0; frame < framesMs.length; frame++) {
            seconds += framesMs[frame] / 1000;
            sinceShownMs += framesMs[frame];
            boolean dropped = frame % 25 == 7;
            String presented = unusable.getOrDefault(frame, format("%.3f", framesMs[frame]));
            log.append(format(
                    "game.exe,7,0xA0,%d,%.6f,%s,%.3f\n",
                    dropped ? 1 : 0, seconds, presented, dropped ? 0 : sinceShownMs));
            if (!dropped) {
                sinceShownMs = 0;
            }
            if (frame % 10 == 0) {
                log.append(format("dwm.exe,1,0x01,0,%.6f,127,127\ngame.exe,7,0xB0,0,%1$.6f,128,128\n", seconds));
            }
        }
        return log.toString();
    }

    private static String fraps(double[] framesMs, int firstFrame) {
        StringBuilder log = new StringBuilder("Frame, Time (ms)\n1, 0.000\n");
        double timeMs = 0;
        for (int frame = firstFrame; frame < framesMs.length; frame++) {
            timeMs += framesMs[frame];
            log.append(format("%d, %.3f\n", frame - firstFrame + 2, timeMs));
        }
        return log.toString();
    }

    /** With one rejected row. */
    private static String mangoHudEvery100Ms(double[] framesMs) {
        StringBuilder log = new StringBuilder("fps,frametime,cpu_load,elapsed\n");
        for (int row = 0; row < framesMs.length; row++) {
            String frame = row == 30 ? "0,0" : format("%.3f,%.3f", 1000 / framesMs[row], framesMs[row]);
            log.append(format("%s,50,%d\n", frame, (row + 1) * 100_000_000L));
        }
        return log.toString();
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
