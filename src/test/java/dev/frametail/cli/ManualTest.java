package dev.frametail.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.SuiteFolder;
import dev.frametail.testing.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the README and docs/ as a reader would: runs their commands, and opens their links. */
class ManualTest {
    private static final Pattern LINK = Pattern.compile("(?:href|src)=\"([^\"]+)\"");
    private static final Pattern FILE_NAME = Pattern.compile("[\\w.-]+(/|\\.(csv|html|zip))");
    private static final Pattern WORD = Pattern.compile("(\"[^\"]*\"|\\S+)");
    /** These need a running game, a second server, a browser or a shell, and have tests of their own. */
    private static final Pattern NOT_SELF_CONTAINED =
            Pattern.compile("--follow|--exec|--baseline-server|trace\\.json|\\$\\(");

    @AutoClose
    private static final TestServer SERVER = TestServer.start();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"analyze", "explain", "compare", "suite", "history", "stream"})
    void everyExampleOfACommandRunsOnSyntheticLogs(String command) throws IOException {
        writeLogs();
        Pattern example = Pattern.compile("(?m)^\\./frametail (" + command + " [^#\\n]*)");
        int examplesRun = 0;
        for (Path page : pages()) {

            for (String line : matches(example, Files.readString(page).replace("\\\n", " "))) {
                if (!NOT_SELF_CONTAINED.matcher(line).find()) {
                    Cli result = Cli.run(arguments(line));
                    assertThat(result.status())
                            .as("%s: %s%n%s", page, line, result.err())
                            .isZero();
                    assertThat(result.out()).as("%s: %s", page, line).isNotBlank();
                    examplesRun++;
                }
            }
        }
        assertThat(examplesRun).isPositive();
    }

    @Test
    void theReadmesGateFailsASlowerCandidate() throws IOException {
        new SuiteFolder(folder).add("before", "game.exe", 200, 5).add("after", "game.exe", 150, 5);
        List<String> gates = matches(
                Pattern.compile("(?m)^\\./frametail (compare .*--gate [^#\\n]*)"),
                Files.readString(Path.of("README.md")));

        assertThat(gates)
                .singleElement()
                .satisfies(line -> assertThat(Cli.run(arguments(line)).status()).isEqualTo(1));
    }

    @Test
    void everyLinkLeadsToAFileAndHeadingThatExist() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (String link : matches(LINK, html(page))) {
                URI target = URI.create(link);
                if (target.isAbsolute()) {
                    continue;
                }
                Path file = target.getPath().isEmpty() ? page : page.resolveSibling(target.getPath());
                if (!Files.exists(file)
                        || (target.getFragment() != null
                                && !html(file).contains(" id=\"" + target.getFragment() + "\""))) {
                    broken.add(page + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void bothTablesOfContentsListEveryPage() throws IOException {
        String readme = Files.readString(Path.of("README.md"));
        String contents = Files.readString(Path.of("docs/README.md"));
        for (Path page : pages()) {
            if (!page.endsWith("README.md")) {
                assertThat(readme).contains("(docs/" + page.getFileName() + ")");
                assertThat(contents).contains("(" + page.getFileName() + ")");
            }
        }
    }

    @Test
    void theServerShowsTheManualWithLinksThatItCanAnswer() {
        assertThat(SERVER.get("/").body()).contains("<a href=\"/help\">Help</a>");
        assertThat(SERVER.get("/help/no-such-page").statusCode()).isEqualTo(404);
        HttpResponse<String> contents = SERVER.get("/help");
        assertThat(contents.body()).contains("href=\"/help/stutter\"");

        List<String> pages = matches(Pattern.compile("href=\"(/help/[^\"#]+)"), contents.body());
        assertThat(pages.stream()
                        .flatMap(page -> matches(LINK, SERVER.get(page).body()).stream())
                        .filter(link ->
                                !link.startsWith("#") && !URI.create(link).isAbsolute())
                        .map(link -> link.replaceFirst("#.*", ""))
                        .distinct())
                .contains("/help/images/diagnosis.png")
                .allSatisfy(path ->
                        assertThat(SERVER.get(path).statusCode()).as(path).isEqualTo(200));
    }

    @Test
    void eachPageLinksToHelpThatExists() {
        for (String page : List.of("/", "/device", "/scale", "/lab", "/suite", "/fleet", "/runs/any")) {
            assertThat(matches(
                            Pattern.compile("href=\"(/help/[^\"]+)"),
                            SERVER.get(page).body()))
                    .as(page)
                    .isNotEmpty()
                    .allSatisfy(path ->
                            assertThat(SERVER.get(path).statusCode()).as(path).isEqualTo(200));
        }
    }

    @Test
    void aSearchLeadsToSectionsThatExistAndShowsTheQuestionAsText() {
        Pattern result = Pattern.compile("<div><a href=\"([^\"]+)");
        List<String> found = matches(
                result, SERVER.get("/help/search?q=How+do+I+record+logs%3F").body());

        assertThat(found.get(0)).startsWith("/help/recording");
        assertThat(found).filteredOn(link -> link.contains("#")).isNotEmpty().allSatisfy(link -> {
            URI address = URI.create(link);
            assertThat(SERVER.get(address.getPath()).body()).contains("id=\"" + address.getFragment() + "\"");
        });
        assertThat(SERVER.get("/help/search?q=%3Cb%3Exyzzy").body()).contains("Nothing found for “&lt;b&gt;xyzzy”");
        assertThat(SERVER.get("/help/search").body()).contains("Nothing found");
    }

    /** The files that the manual's examples name. */
    private void writeLogs() throws IOException {
        SuiteFolder logs = new SuiteFolder(folder)
                .add("before", "game.exe", 100, 5)
                .add("after", "game.exe", 110, 5)
                .add("single", "game.exe", 100, 2);
        Files.copy(folder.resolve("single/game.exe-1.csv"), folder.resolve("game.csv"));
        Files.copy(folder.resolve("single/game.exe-2.csv"), folder.resolve("extra.csv"));
        Files.write(
                folder.resolve("engine.csv"),
                Stream.concat(
                                Stream.of("frame,swap_time"),
                                IntStream.range(0, 400).mapToObj(frame -> frame + "," + frame * 16_667))
                        .toList());
        for (int commit = 1; commit <= 4; commit++) {
            logs.add("commits/00" + commit, "game.exe", 100, 1);
        }
        SuiteFolder.ofTwoDrivers(folder.resolve("games"));
    }

    /** The words of an example, with its files in the temporary folder and its server replaced by the test's. */
    private Object[] arguments(String line) {
        return matches(WORD, line).stream()
                .map(word -> word.replaceAll("[\"']", ""))
                .map(word ->
                        FILE_NAME.matcher(word).matches() ? folder.resolve(word).toString() : word)
                .map(word -> word.startsWith("http://") ? SERVER.uri("").toString() : word)
                .toArray();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(
                            Stream.of(Path.of("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    private static String html(Path page) throws IOException {
        var extensions = List.of(TablesExtension.create(), HeadingAnchorExtension.create());
        return HtmlRenderer.builder()
                .extensions(extensions)
                .build()
                .render(Parser.builder().extensions(extensions).build().parse(Files.readString(page)));
    }

    private static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
