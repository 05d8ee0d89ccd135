package dev.frametail.report.export;

import static dev.frametail.report.SyntheticStudy.findings;
import static dev.frametail.report.SyntheticStudy.frames;
import static dev.frametail.report.SyntheticStudy.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.frametail.analysis.Analysis;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.logs.Logs;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import dev.frametail.report.ReportJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleTest {
    private static final Map<String, byte[]> LOGS =
            Map.of("a/run.csv", log(1, 8), "b/run.csv", log(2, 8), "../c.csv", log(3, 9), "=d.csv", log(4, 9));
    private static final StudyPlan PLAN = new StudyPlan(
            "Synthetic",
            new Method(1, 2.5, null, 2, Low.TIME_WEIGHTED),
            Map.of("driver", "1.0"),
            List.of(
                    new StudyPlan.Group(
                            "=1+1", Map.of(), List.of(planned("a/run.csv", false), planned("b/run.csv", false))),
                    new StudyPlan.Group(
                            "x;@y",
                            Map.of(),
                            List.of(
                                    planned("../c.csv", false),
                                    planned("=d.csv", false),
                                    planned("a/run.csv", true)))));

    private static final Map<String, byte[]> entries = new LinkedHashMap<>();
    private static Analysis findings;
    private static Path zipPath;

    @BeforeAll
    static void writeTheZip(@TempDir Path folder) throws IOException {
        findings = analyse(PLAN, LOGS);
        zipPath = folder.resolve("report.zip");
        try (OutputStream out = Files.newOutputStream(zipPath)) {
            Bundle.write(
                    PLAN,
                    findings,
                    (run, measured) ->
                            new Bundle.Original(run.file(), () -> new ByteArrayInputStream(LOGS.get(run.file()))),
                    out);
        }
        try (ZipFile zip = new ZipFile(zipPath.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
        }
    }

    @Test
    void aLogStaysWholeWhereTheLevelOfCompressionChanges(@TempDir Path folder) throws IOException {
        byte[] log = new String(log(1, 8), UTF_8)
                .repeat(1 + (17 << 20) / log(1, 8).length)
                .getBytes(UTF_8);
        Path large = folder.resolve("large.zip");
        try (OutputStream out = Files.newOutputStream(large)) {
            Bundle.write(
                    PLAN,
                    findings,
                    (run, measured) -> new Bundle.Original(
                            run.file(),
                            () -> new ByteArrayInputStream(
                                    run.file().equals("a/run.csv") ? log : LOGS.get(run.file()))),
                    out);
        }

        try (ZipFile zip = new ZipFile(large.toFile())) {
            assertThat(Arrays.mismatch(
                            zip.getInputStream(zip.stream()
                                            .filter(entry -> entry.getSize() == log.length)
                                            .findFirst()
                                            .orElseThrow())
                                    .readAllBytes(),
                            log))
                    .isEqualTo(-1);
        }
    }

    @Test
    void eachLogIsKeptOnceByteForByteUnderASafeName() {
        assertThat(entries)
                .containsKeys(
                        "report.html", "test-spec.txt", "study.json", "figures.json", "figures.csv", "comparisons.csv");
        assertThat(entries.keySet())
                .filteredOn(name -> name.startsWith("logs/"))
                .containsExactly("logs/run.csv", "logs/run-2.csv", "logs/c.csv", "logs/d.csv");
        assertThat(entries.get("logs/run-2.csv")).isEqualTo(LOGS.get("b/run.csv"));
    }

    @Test
    void readingTheZipBackReproducesEveryFigure() throws IOException {
        try (ZipFile zip = new ZipFile(zipPath.toFile())) {
            Analysis again = analyse(Bundle.planOf(zip).orElseThrow(), entries);

            assertThat(ReportJson.MAPPER.readTree(ReportJson.MAPPER.writeValueAsBytes(again.result())))
                    .isEqualTo(ReportJson.MAPPER.readTree(entries.get("figures.json")));
        }
    }

    @Test
    void aCleanedFileReadsBackToExactlyTheCleanedFrames() {
        RunSummary run = findings.result().groups().get(0).runs().get(0);

        Recording cleaned = read(entries.get("cleaned/1+1/run.csv"), ReadOptions.AUTOMATIC);

        assertThat(run.outliers()).isPositive();
        assertThat(cleaned.samplesNanos())
                .isEqualTo(Arrays.stream(
                                findings.recording(run).samplesNanos(),
                                run.trim().from(),
                                run.trim().to())
                        .filter(nanos -> nanos <= run.trim().longestKeptNanos())
                        .toArray());
    }

    @Test
    void inASpreadsheetNamesStayTextAndNumbersStayNumbers() {
        NamedCsvRecord average = rows("comparisons.csv").get(0);
        List<NamedCsvRecord> figures = rows("figures.csv");

        assertThat(average.getFields()).startsWith("'=1+1", "x;'@y", "averageFps");
        assertThat(Double.parseDouble(average.getField("changePercent"))).isNegative();
        assertThat(figures).hasSize(3 * 7);
        assertThat(figures.get(7).getFields()).startsWith("'=1+1", "", "pooled", "trimmed");
        assertThat(Double.parseDouble(figures.get(7).getField("low1Fps")))
                .isEqualTo(findings.result()
                        .groups()
                        .get(0)
                        .pooled()
                        .trimmed()
                        .low1Fps()
                        .timeWeighted());
    }

    @Test
    void anotherZipHasNoPlanEvenWithAFileOfThatName(@TempDir Path folder) throws IOException {
        Path other = folder.resolve("other.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(other))) {
            out.putNextEntry(new ZipEntry(Bundle.PLAN_ENTRY));
        }
        try (ZipFile zip = new ZipFile(other.toFile())) {
            assertThat(Bundle.planOf(zip)).isEmpty();
        }
    }

    private static List<NamedCsvRecord> rows(String entry) {
        return CsvReader.builder().ofNamedCsvRecord(new String(entries.get(entry), UTF_8)).stream()
                .toList();
    }

    private static Analysis analyse(StudyPlan plan, Map<String, byte[]> files) {
        return Analysis.of(plan.load(run -> read(files.get(run.file()), run.read())), Analysis.Depth.CAUSES);
    }

    private static Recording read(byte[] log, ReadOptions options) {
        try {
            return Logs.recordings(
                            "run.csv",
                            new ByteArrayInputStream(log),
                            options,
                            Set.of(),
                            1 << 20,
                            Logs.DEFAULT_MOST_FRAMES)
                    .get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static StudyPlan.Run planned(String file, boolean validation) {
        return new StudyPlan.Run(
                file,
                0,
                new ReadOptions(null, null, "took", "us", "intervals", null, "off", null),
                new Scene(0.5, 14.0),
                validation,
                Map.of());
    }

    private static byte[] log(long seed, double typicalMs) {
        return Arrays.stream(frames(seed, 2000, typicalMs))
                .mapToObj(nanos -> String.format(Locale.ROOT, "%d,%.3f\r\n", seed, nanos / 1e3))
                .collect(Collectors.joining("", "scene,took\r\n", ""))
                .getBytes(UTF_8);
    }
}
