package dev.frametail.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * No output of a command on logs, or of the fleet, changes unnoticed. Other tests say whether it is right.
 * {@code -Dframetail.rewritePinned=true} rewrites the expected files.
 */
class PinnedResultsTest {
    private static final Path PINNED = Path.of("src/test/resources/pinned");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int JSON_LINE_CHARS = 500;
    private static final Pattern LONG_DECIMAL = Pattern.compile("\\d+\\.\\d{10,}");
    private static final Pattern SHAPE = Pattern.compile("<(polyline|path|rect|circle|line)\\b");

    @TempDir
    private static Path logs;

    @BeforeAll
    static void writeTheLogs() throws IOException {
        PinnedLogs.writeTo(logs);
    }

    /** In a command, {@code @} stands for the folder of {@link PinnedLogs}. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            formats      | analyze @formats --skip-seconds 0
            rejected     | analyze @desktop.csv --other-tools
            displayed    | analyze @desktop.csv --timing displayed --low meanOfSlowest
            swap-chain   | analyze @desktop.csv --process 0xB0
            spot-samples | analyze @spot-samples.csv --scene-start 1 --scene-end 14
            validation   | analyze @before --validation @fraps.csv --low timeWeighted
            compare      | compare --baseline @before --candidate @after --gate averageFps
            align        | align @desktop.csv @fraps.csv
            """)
    void aCommandPrintsWhatIsPinned(String name, String command) throws IOException {
        Cli text = run(command);
        Cli markdown = run(command + " --markdown");
        Cli json = run(command + " --json");

        assertPinned(
                name,
                section(command, text, text.out())
                        + section(command + " --markdown", markdown, markdown.out())
                        + section(command + " --json", json, folded(JSON.readTree(json.out()), "")));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            analyze-report | analyze @desktop.csv @spot-samples.csv --title Synthetic --condition preset=High
            compare-report | compare --baseline @before --candidate @after --baseline-name Old --candidate-name New
            """)
    void aReportHoldsWhatIsPinned(String name, String command) throws IOException {
        Cli cli = run(command + " --report @" + name + ".html --report @" + name + ".zip");
        assertThat(cli.status()).as(cli.err()).isZero();

        StringBuilder entries = new StringBuilder();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(logs.resolve(name + ".zip")))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                String content = new String(zip.readAllBytes(), UTF_8);
                entries.append("==== " + entry.getName() + "\n" + readable(entry.getName(), content) + "\n\n");
                if (entry.getName().equals("report.html")) {
                    assertThat(logs.resolve(name + ".html")).usingCharset(UTF_8).hasContent(content);
                }
            }
        }
        assertPinned(name, entries.toString());
    }

    /** Figures and wording are pinned apart, so that a change of words cannot hide a change of results. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            suite   | suite @suite --layout scene/configuration --gate stutter
            history | history @history
            explain | explain @desktop.csv @spot-samples.csv
            """)
    void aCommandsFiguresAndWordingArePinned(String name, String command) throws IOException {
        Cli text = run(command);
        Cli markdown = run(command + " --markdown");
        Cli json = run(command + " --json");

        assertPinnedApart(
                name,
                JSON.readTree(json.out()),
                section(command, text, text.out()) + section(command + " --markdown", markdown, markdown.out()));
    }

    @Test
    void theFleetsFiguresAndWordingArePinned() throws IOException {
        String token = "the-operators-own-token";
        try (TestServer server = TestServer.start("operator-token=" + token)) {
            for (int run = 0; run < 10; run++) {
                JsonObject tags = JsonObject.of("release", "r" + run / 2, "gpu", run < 8 ? "a" : "b");
                StreamProbe.record(
                        server.port(), JsonObject.of("tags", tags), PinnedLogs.framesMs(run, 500, run < 6 ? 12 : 15));
            }
            ObjectNode answers = JSON.createObjectNode();
            for (String question : List.of(
                    "pools?by=gpu&tag.release=r4",
                    "comparison?by=release&baseline=r0&candidate=r4",
                    "history?by=release")) {
                String answer = TestServer.send(
                                server.request("/api/v1/fleet/" + question).header("Authorization", "Bearer " + token))
                        .body();
                answers.set(question, JSON.readTree(answer.replaceAll("\"(id|startedAt)\":\"[^\"]*\",", "")));
            }
            assertPinnedApart("fleet", answers, "");
        }
    }

    private static void assertPinnedApart(String name, JsonNode json, String printed) throws IOException {
        Set<String> sentences = new LinkedHashSet<>();
        assertPinned(name + "-figures", folded(figuresOf(json, sentences), ""));
        assertPinned(name + "-wording", printed + "==== sentences in JSON\n" + String.join("\n", sentences));
    }

    /** Moves the sentences out, and leaves out what the pins of {@code analyze} hold already. */
    private static JsonNode figuresOf(JsonNode node, Set<String> sentences) {
        if (node.isTextual() && node.asText().endsWith(".")) {
            sentences.add(node.asText());
            return TextNode.valueOf("...");
        }
        if (node instanceof ObjectNode object) {
            object.remove(List.of("raw", "cleaned", "otherTools", "reading", "document"));
            object.properties().forEach(field -> field.setValue(figuresOf(field.getValue(), sentences)));
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, figuresOf(array.get(i), sentences));
            }
        }
        return node;
    }

    private static Cli run(String command) {
        return Cli.run(Stream.of(command.split(" "))
                .map(word -> word.startsWith("@") ? logs.resolve(word.substring(1)) : word)
                .toArray());
    }

    private static String section(String command, Cli cli, String out) {
        return "==== " + command + " (status " + cli.status() + ")\n" + out.stripTrailing() + "\n\n"
                + (cli.err().isEmpty() ? "" : "---- standard error\n" + cli.err() + "\n");
    }

    private static String readable(String entry, String content) throws IOException {
        if (entry.startsWith("logs/") || entry.startsWith("cleaned/")) {
            return content.lines().count() + " lines, checksum " + checksum(content);
        }
        if (entry.endsWith(".json")) {
            return folded(JSON.readTree(content), "");
        }
        return entry.endsWith(".html") ? textOf(content) : content.stripTrailing();
    }

    /** A page's words, with a checksum for each line that draws something. */
    private static String textOf(String html) {
        return html.replaceAll("(?s)<(style|script)\\b.*?</\\1>", "")
                .lines()
                .map(line -> Stream.of(line.split("<[^>]*>"))
                                .map(String::strip)
                                .filter(words -> !words.isEmpty())
                                .collect(joining(" | "))
                        + (SHAPE.matcher(line).find() ? " [drawing " + checksum(line) + "]" : ""))
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .collect(joining("\n"));
    }

    /** JSON with each short object or array on one line. */
    private static String folded(JsonNode node, String indent) {
        String whole = rounded(node.toString());
        if (node.isValueNode() || whole.length() <= JSON_LINE_CHARS) {
            return whole;
        }
        String inner = indent + "  ";
        Stream<String> members = node.isArray()
                ? node.valueStream().map(item -> folded(item, inner))
                : node.propertyStream().map(field -> '"' + field.getKey() + "\": " + folded(field.getValue(), inner));
        return whole.charAt(0)
                + members.collect(joining(",\n" + inner, "\n" + inner, "\n" + indent))
                + whole.charAt(whole.length() - 1);
    }

    /** Java lets a logarithm differ in its last digit from one processor to another. */
    private static String rounded(String text) {
        return LONG_DECIMAL
                .matcher(text)
                .replaceAll(number -> new BigDecimal(number.group())
                        .round(new MathContext(10))
                        .stripTrailingZeros()
                        .toPlainString());
    }

    private static String checksum(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(UTF_8));
        return "%08x".formatted(crc.getValue());
    }

    private static void assertPinned(String name, String output) throws IOException {
        String actual =
                rounded(output.replace(logs + File.separator, "@")).lines().collect(joining("\n", "", "\n"));
        Path expected = PINNED.resolve(name + ".txt");
        if (Boolean.getBoolean("frametail.rewritePinned")) {
            Files.writeString(expected, actual);
        }
        assertThat(expected)
                .as("If the change is meant, run with -Dframetail.rewritePinned=true")
                .usingCharset(UTF_8)
                .hasContent(actual);
    }
}
