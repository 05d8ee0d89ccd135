package dev.frametail.bench;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.logs.Logs;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.stats.Nanos;
import dev.frametail.testing.Recordings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * Our table reader beside FastCSV on the whole job, in whole processes: from a PresentMon log to a run's figures.
 * FastCSV gets the quickest mode that can do the job: it makes no string, but keeps the row's cells, which the checks
 * of a damaged row need. It tells swap chains apart and keeps the clock, and is spared those checks themselves.
 */
public final class TableBench {
    private static final int ROUNDS = 5;

    private TableBench() {}

    static void run() throws IOException, InterruptedException {
        for (int rows : new int[] {1_000_000, 10_000_000}) {
            Path log = AnalyzeBench.log(rows);
            try {
                Timed timed = new Timed();
                for (String reader : List.of("ours", "FastCSV")) {
                    timed.add(
                            reader,
                            Timed.JAVA,
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            TableBench.class.getName(),
                            reader,
                            log.toString());
                }
                System.out.printf("%,d rows%n", rows);
                timed.run(ROUNDS);
                timed.printRatio("FastCSV", "ours");
            } finally {
                Files.delete(log);
            }
        }
    }

    public static void main(String[] args) throws IOException {
        Path log = Path.of(args[1]);
        Recording recording = args[0].equals("ours") ? byOurs(log) : byFastCsv(log);
        Study.Run run = new Study.Run(recording, Scene.WHOLE, false, Map.of());
        System.out.println(RunSummary.of(run, Map.of(), Method.DEFAULT).raw());
    }

    private static Recording byOurs(Path log) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            return Logs.recordings("log", in, ReadOptions.AUTOMATIC, Set.of(), Long.MAX_VALUE, Logs.DEFAULT_MOST_FRAMES)
                    .get(0);
        }
    }

    private static Recording byFastCsv(Path log) throws IOException {
        LongStream.Builder samples = LongStream.builder();
        DoubleStream.Builder clock = DoubleStream.builder();
        try (CsvReader<Cells> rows = CsvReader.builder().build(new Cells(), log)) {
            rows.skipLines(1);
            char[] process = "9208".toCharArray();
            char[] swapChain = "0x00000259DAE0BCF0".toCharArray();
            for (Cells row : rows) {
                if (row.holds(1, process) && row.holds(2, swapChain)) {
                    clock.add(row.number(9));
                    samples.add(Nanos.fromMs(row.number(10)));
                }
            }
        }
        Recording.Reading reading = new Recording.Reading("MsBetweenPresents", "ms", null, List.of());
        return Recordings.of("log", "presentmon", samples.build().toArray(), 0, null, reading, Map.of(), List.of());
    }

    /** FastCSV reuses its buffer within a row, so a cell has to be copied to outlast its callback. */
    private static final class Cells extends AbstractBaseCsvCallbackHandler<Cells> {
        private final char[] chars = new char[4096];
        private final int[] starts = new int[256];

        @Override
        protected void handleField(int column, char[] buffer, int offset, int length, boolean isQuoted) {
            System.arraycopy(buffer, offset, chars, starts[column], length);
            starts[column + 1] = starts[column] + length;
        }

        @Override
        protected Cells buildRecord() {
            return this;
        }

        boolean holds(int column, char[] content) {
            return Arrays.equals(chars, starts[column], starts[column + 1], content, 0, content.length);
        }

        /** The same shortcut as our reader's, so that the comparison is not one of parseDouble. */
        double number(int column) {
            long digits = 0;
            long scale = 0;
            for (int at = starts[column]; at < starts[column + 1]; at++) {
                digits = chars[at] == '.' ? digits : digits * 10 + chars[at] - '0';
                scale = chars[at] == '.' ? 1 : scale * 10;
            }
            return (double) digits / Math.max(1, scale);
        }
    }
}
