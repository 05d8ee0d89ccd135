package dev.frametail.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.OtherTools;
import dev.frametail.analysis.RunSummary;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.Study;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Logs that the tools themselves wrote. They belong to others, so they are not in the repository. */
class RealLogsTest {
    private static final Path FOLDER = Path.of(System.getProperty("frametail.captures", "captures"));
    private static final ObjectMapper JSON = new ObjectMapper();

    @BeforeEach
    void needsTheLogs() {
        assumeTrue(
                Files.exists(FOLDER.resolve("expected.json")),
                "No real logs: name their folder with -Dframetail.captures");
    }

    @TestFactory
    Stream<DynamicTest> everyLogGivesTheReferenceFiguresAndNoFalseWarning() throws IOException {
        return JSON.readTree(FOLDER.resolve("expected.json").toFile()).properties().stream()
                .map(log -> DynamicTest.dynamicTest(log.getKey(), () -> check(log.getKey(), log.getValue())));
    }

    @Test
    void theOtherToolsRowsMatchTheirPublishedRules() throws IOException {
        List<Double> expected = List.of(59.4385, 59.4224, 29.4879, 12.5417, 29.4879, 29.4879, 59.2277);

        assertThat(summaryOf(read("presentmon/farcry-new-dawn.csv", ReadOptions.AUTOMATIC))
                        .otherTools())
                .filteredOn(row -> !row.tool().equals("MangoHud 0.6"))
                .zipSatisfy(
                        expected,
                        (row, fps) -> assertThat(row.low1Fps()).as(row.tool()).isCloseTo(fps, within(0.00005)));
    }

    @TestFactory
    Stream<DynamicTest> mangoHudsOwnSummaryMatchesItsRow() {
        return Stream.of("0.6.8", "0.7.2")
                .map(version -> DynamicTest.dynamicTest(version, () -> {
                    String log = "mangohud/glxgears-" + version + "-per-frame";
                    String[] summary = Files.readAllLines(FOLDER.resolve(log + "_summary.csv"))
                            .get(1)
                            .split(",", -1);
                    OtherTools.Row row = summaryOf(read(log + ".csv", ReadOptions.AUTOMATIC)).otherTools().stream()
                            .filter(each -> each.tool().equals("MangoHud " + version.substring(0, 3)))
                            .findFirst()
                            .orElseThrow();

                    assertThat(row.low01Fps()).isCloseTo(Double.parseDouble(summary[0]), within(0.05));
                    assertThat(row.low1Fps()).isCloseTo(Double.parseDouble(summary[1]), within(0.05));
                }));
    }

    private static void check(String file, JsonNode expected) throws IOException {
        if (expected.has("refused")) {
            assertThatExceptionOfType(BadInputException.class)
                    .isThrownBy(() -> read(file, ReadOptions.AUTOMATIC))
                    .matches(refusal -> refusal.kind() == BadInputException.Kind.NO_FRAMES)
                    .withMessageMatching(".*(Afterburner|MangoHud's summary).*");
            return;
        }
        String process = expected.get("args").path(1).textValue();
        Recording recording = read(file, new ReadOptions(process, null, null, null, null, null, null, null));
        RunSummary result = summaryOf(recording);
        Map<String, Object> actual = Map.of(
                "raw", result.raw(),
                "trimmed", result.trimmed(),
                "cleaned", result.cleaned(),
                "outliers", result.outliers());

        assertMatches(file, JSON.valueToTree(actual), expected.get("run"));
        assertThat(recording.warnings())
                .as("%s", recording.warnings())
                .map(warning -> warning.code().toString())
                .containsExactly(JSON.treeToValue(expected.get("warnings"), String[].class));
        assertThat(recording.conditions()).containsKey("tool");
    }

    private static void assertMatches(String path, JsonNode actual, JsonNode expected) {
        if (expected.isObject()) {
            expected.properties()
                    .forEach(field ->
                            assertMatches(path + "." + field.getKey(), actual.path(field.getKey()), field.getValue()));
        } else if (expected.isNumber()) {
            assertThat(actual.asDouble(Double.NaN)).as(path).isCloseTo(expected.asDouble(), withinPercentage(1e-7));
        } else {
            assertThat(actual).as(path).isEqualTo(expected);
        }
    }

    private static RunSummary summaryOf(Recording recording) {
        return RunSummary.of(new Study.Run(recording, Scene.WHOLE, false, Map.of()), Map.of(), Method.DEFAULT);
    }

    private static Recording read(String file, ReadOptions options) throws IOException {
        try (InputStream in = Files.newInputStream(FOLDER.resolve(file))) {
            return Logs.recordings(file, in, options, Set.of(), Long.MAX_VALUE, Logs.DEFAULT_MOST_FRAMES)
                    .get(0);
        }
    }
}
