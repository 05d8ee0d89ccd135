package dev.frametail.bench;

import dev.frametail.analysis.Runs;
import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * Whole processes on synthetic PresentMon logs in the page cache: {@code analyze} beside numpy and polars, where
 * python3 has them, and the reports and {@code explain} beside {@code analyze}.
 */
final class AnalyzeBench {
    private static final int ROUNDS = 7;
    private static final int SLOW_ROUNDS = 3;
    private static final String NUMPY = "import sys, numpy as np;"
            + " x = np.sort(np.loadtxt(sys.argv[1], delimiter=',', skiprows=1, usecols=10)); print(x[len(x) // 2])";
    private static final String POLARS = "import sys, polars as pl;"
            + " x = pl.scan_csv(sys.argv[1]).select('MsBetweenPresents').collect().to_series().sort();"
            + " print(x[len(x) // 2])";

    private AnalyzeBench() {}

    static void run() throws IOException, InterruptedException {
        Path small = log(4000);
        Path million = log(1_000_000);
        Path tenMillion = log(10_000_000);
        try {
            // The first analysis after a build makes the archive of classes.
            analyze(small);
            System.out.println("a million rows are " + Files.size(million) / 1_000_000 + " MB");
            besidePeers(small.toString(), million.toString(), tenMillion.toString());
            reportsBesideAnalyze(tenMillion.toString());
        } finally {
            Files.delete(small);
            Files.delete(million);
            Files.delete(tenMillion);
        }
    }

    static void explain() throws IOException, InterruptedException {
        explainBesideAnalyze(false);
        explainBesideAnalyze(true);
    }

    private static void besidePeers(String small, String million, String tenMillion)
            throws IOException, InterruptedException {
        Timed timed = new Timed();
        timed.add("4,000 rows", "./frametail", "analyze", small, "--json");
        timed.add("4,000 rows, java -jar", Timed.JAVA, "-jar", "target/frametail.jar", "analyze", small, "--json");
        String earlier = System.getenv("EARLIER_CHECKOUT");
        if (earlier != null) {
            seconds(earlier + "/frametail", "analyze", small);
            String jar = earlier + "/target/frametail.jar";
            timed.add("earlier, 4,000 rows", earlier + "/frametail", "analyze", small, "--json");
            timed.add("earlier, java -jar", Timed.JAVA, "-jar", jar, "analyze", small, "--json");
            timed.add("earlier, a million rows", earlier + "/frametail", "analyze", million, "--json");
        }
        timed.add("a million rows", "./frametail", "analyze", million, "--json");
        if (pythonHas("numpy")) {
            timed.add("numpy", "python3", "-c", NUMPY, million);
        }
        timed.add("ten million rows", "./frametail", "analyze", tenMillion, "--json");
        if (pythonHas("polars")) {
            timed.add("polars", "python3", "-c", POLARS, tenMillion);
        }
        timed.run(ROUNDS);
        timed.printRatio("4,000 rows", "earlier, 4,000 rows");
        timed.printRatio("4,000 rows, java -jar", "earlier, java -jar");
        timed.printRatio("a million rows", "earlier, a million rows");
        timed.printRatio("a million rows", "numpy");
        timed.printRatio("ten million rows", "polars");
        timed.printRatio("ten million rows", "a million rows");
    }

    private static void reportsBesideAnalyze(String log) throws IOException, InterruptedException {
        Path page = Path.of(log + ".html");
        Path zip = Path.of(log + ".zip");
        try {
            Timed timed = new Timed();
            timed.add("no report", "./frametail", "analyze", log);
            timed.add("the page", "./frametail", "analyze", log, "--report=" + page);
            timed.add("both reports", "./frametail", "analyze", log, "--report=" + page, "--report=" + zip);
            timed.run(SLOW_ROUNDS);
            timed.printRatio("the page", "no report");
            timed.printRatio("both reports", "no report");
        } finally {
            Files.deleteIfExists(page);
            Files.deleteIfExists(zip);
        }
    }

    static boolean pythonHas(String module) throws IOException, InterruptedException {
        String script = "import " + module + " as m; print(m.__name__, m.__version__)";
        Process python = new ProcessBuilder("sh", "-c", "python3 -c \"$0\" 2>/dev/null", script)
                .inheritIO()
                .start();
        if (python.waitFor() != 0) {
            System.out.println("python3 has no " + module + ", so it is left out");
        }
        return python.exitValue() == 0;
    }

    private static void explainBesideAnalyze(boolean everyTenthIsSpike) throws IOException, InterruptedException {
        Path million = ChannelLog.write(1_000_000, everyTenthIsSpike);
        Path tenMillion = ChannelLog.write(10_000_000, everyTenthIsSpike);
        try {
            Rounds rounds = new Rounds();
            for (int round = 0; round < SLOW_ROUNDS; round++) {
                rounds.add("analyze, a million rows", analyze(million));
                rounds.add("explain, a million rows", explain(million));
                rounds.add("explain, ten million rows", explain(tenMillion));
            }
            System.out.println(
                    "with channels and " + (everyTenthIsSpike ? "a spike in every tenth frame" : "few spikes")
                            + ", a million rows are " + Files.size(million) / 1_000_000 + " MB");
            rounds.printEach("s");
            rounds.printRatio("explain, a million rows", "analyze, a million rows");
            rounds.printRatio("explain, ten million rows", "explain, a million rows");
        } finally {
            Files.delete(million);
            Files.delete(tenMillion);
        }
    }

    private static double explain(Path log) throws IOException, InterruptedException {
        return seconds("./frametail", "explain", log.toString(), "--json");
    }

    private static double analyze(Path log) throws IOException, InterruptedException {
        return seconds("./frametail", "analyze", log.toString(), "--json");
    }

    static double seconds(String... command) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (process.waitFor() != 0) {
            throw new AssertionError(String.join(" ", command) + " failed");
        }
        return (System.nanoTime() - startNanos) / 1e9;
    }

    static Path log(int rows) throws IOException {
        return log(rows, 1);
    }

    static Path log(int rows, long seed) throws IOException {
        Path file = Files.createTempFile("frametail-synthetic", ".csv");
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write(
                    "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,PresentFlags,AllowsTearing,PresentMode,Dropped,"
                            + "TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,MsUntilRenderComplete,MsUntilDisplayed\n");
            long clockMicros = 0;
            for (double ms : Runs.game(new Random(seed), 8, rows)) {
                long micros = Math.round(ms * 1000);
                clockMicros += micros;
                out.write("Synthetic.exe,9208,0x00000259DAE0BCF0,DXGI,0,0,0,Composed: Copy with GPU GDI,0,"
                        + BigDecimal.valueOf(clockMicros, 6) + "," + BigDecimal.valueOf(micros, 3)
                        + ",16.728,1.334,4.919,14.347\n");
            }
        }
        return file;
    }
}
