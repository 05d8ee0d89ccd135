package dev.frametail.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.Patience;
import dev.frametail.testing.ReleasedAnswers;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files on their way into a command, and into and out of a report's zip. */
class ReportFilesTest {
    private static final List<String> NAMES = List.of("run1.csv", "sub/[50%] #2.csv", "long".repeat(20) + ".csv");

    @TempDir
    private Path folder;

    @Test
    void aReportIsTheSameStudyZippedUnpackedZippedAgainOrReportedAgain() throws IOException {
        Path zip = report();
        Map<String, byte[]> files = Zips.unzip(Files.readAllBytes(zip));
        JsonObject made = new JsonObject(new String(files.get("figures.json"), UTF_8));
        Path unpacked = Zips.write(folder.resolve("unpacked"), Zips.inFolder("report", files));
        Path again = Files.write(folder.resolve("again.zip"), Zips.zip(Zips.inFolder("my report", files)));
        Path second = folder.resolve("second.zip");

        assertThat(studyOf(zip)).isEqualTo(made);
        assertThat(studyOf(unpacked)).isEqualTo(made);
        assertThat(studyOf(again)).isEqualTo(made);
        Cli.run("analyze", again, "--json", "--report", second).json();
        assertThat(studyOf(second)).isEqualTo(made);
        assertThat(namesOf(made.getJsonArray("groups").getJsonObject(1))).containsExactlyInAnyOrderElementsOf(NAMES);
    }

    @Test
    void aReportUnpackedBesideItsZipOpensOnceAndOneThatLacksALogIsRefused() throws IOException {
        Path zip = report();
        Path unpacked = Zips.write(folder.resolve("unpacked"), Zips.unzip(Files.readAllBytes(zip)));
        Files.writeString(unpacked.resolve("notes.txt"), "Warm day.");
        Files.copy(zip, unpacked.resolve("report.zip"));

        assertThat(studyOf(unpacked)).isEqualTo(studyOf(zip));
        assertThat(Cli.run("analyze", unpacked).err()).contains("notes.txt: is no part of the report");

        Files.delete(unpacked.resolve("logs/run1.csv"));
        Cli.run("analyze", unpacked).assertRefused("logs/run1.csv", "lacks");
    }

    @Test
    void amongOtherLogsAReportGivesEachOfItsLogsOnce() throws IOException {
        Cli call = Cli.run("analyze", report(), Files.write(folder.resolve("extra.csv"), log(9, 10)), "--json");

        assertThat(namesOf(call.json())).hasSize(7);
        assertThat(call.err()).hasLineCount(1).contains("only when it is opened by itself");
    }

    @Test
    void aZipThatListsNoLogNamesOpensWithTheNamesAndFiguresThatItHolds() throws IOException {
        Path zip = Path.of("src/test/resources/reports/without-log-names.zip");
        JsonObject made =
                new JsonObject(new String(Zips.unzip(Files.readAllBytes(zip)).get("figures.json"), UTF_8));

        JsonObject study = studyOf(zip);

        assertThat(study.getJsonArray("comparisons")).hasSize(1);
        ReleasedAnswers.assertKept(
                made.getJsonArray("comparisons").getJsonObject(0),
                study.getJsonArray("comparisons").getJsonObject(0));
        assertThat(namesOf(study.getJsonArray("groups").getJsonObject(1)))
                .containsExactly("synthetic1.csv", "synthetic2.csv");
    }

    @Test
    void aZipIsReadInNaturalOrderAndItsLogsReachAReportWhateverTheirNames() throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        List.of("b\\run1.csv", "a/run10.csv", "a/run2.csv").forEach(name -> files.put(name, log(files.size(), 10)));
        Path zip = Files.write(folder.resolve("logs.zip"), Zips.zip(files));
        Path report = folder.resolve("report.zip");

        assertThat(namesOf(Cli.run("analyze", zip, "--json", "--report", report).json()))
                .containsExactly("a/run2.csv", "a/run10.csv", "b/run1.csv");
        assertThat(Zips.unzip(Files.readAllBytes(report)).values()).containsAll(files.values());
    }

    @Test
    void filesThatAreReadSideBySideKeepTheOrderOfTheirRunsNotesAndFailures() throws IOException {
        Path logs = Files.createDirectory(folder.resolve("logs"));
        List<String> names =
                IntStream.range(0, 20).mapToObj(run -> "run" + run + ".csv").toList();
        for (int run = 0; run < names.size(); run++) {
            // One is too long to be read beside others.
            Files.writeString(
                    logs.resolve(names.get(run)),
                    "intervalMs\n" + "16.5\n".repeat(run == 9 ? 900_000 : 9000 / (run + 1)));
            Files.writeString(logs.resolve("run" + run + ".txt"), "Warm day.");
        }

        Cli call = Cli.run("analyze", logs, "--json");

        assertThat(namesOf(call.json())).isEqualTo(names);
        assertThat(call.err())
                .containsSubsequence(
                        names.stream().map(name -> name.replace(".csv", ".txt")).toList());

        String twoTables = "scene,intervalMs\n%sintervalMs,scene\n";
        Files.writeString(logs.resolve("run2.csv"), twoTables.formatted("a,16.5\n".repeat(200_000)));
        Files.writeString(logs.resolve("run3.csv"), twoTables.formatted("a,16.5\n".repeat(1000)));
        Cli.run("analyze", logs).assertRefused("run2.csv", "line 200002");
    }

    @Test
    void thePageBesideAZipIsThePageAlone() throws IOException {
        Path log = Files.write(folder.resolve("a.csv"), log(1, 10));
        Path alone = folder.resolve("alone.html");
        Path beside = folder.resolve("beside.html");

        Cli.run("analyze", log, "--json", "--report", alone).json();
        Cli.run("analyze", log, "--json", "--report", beside, "--report", folder.resolve("r.zip"))
                .json();

        assertThat(beside).hasSameBinaryContentAs(alone);
    }

    @Test
    void aLogFromAPipeGoesIntoTheReportWhole() throws Exception {
        Files.write(folder.resolve("a.csv"), log(1, 10));

        shell("mkfifo pipe; cat a.csv > pipe & cat a.csv | frametail analyze /dev/stdin pipe --report r.zip", 0);

        assertThat(Zips.unzip(Files.readAllBytes(folder.resolve("r.zip"))))
                .containsEntry("logs/stdin", log(1, 10))
                .containsEntry("logs/pipe", log(1, 10));
    }

    @Test
    void aReportThatIsInterruptedLeavesNoFile() throws Exception {
        Files.write(folder.resolve("a.csv"), "10\n11\n".repeat(1_000_000).getBytes(UTF_8));
        Path reports = Files.createDirectory(folder.resolve("reports"));

        shell("""
                frametail analyze a.csv --unit ms --report reports/r.zip &
                while [ -z "$(ls -A reports)" ] && kill -0 $!; do sleep 0.01; done
                kill $!; wait $!""", 143);

        assertThat(reports).isEmptyDirectory();
    }

    @Test
    void inTheCLocaleAFoldersNamesAreKeptAndANameThatCannotBeGivenHasItsRemedy() throws Exception {
        Zips.write(folder, Map.of("a.csv", log(1, 10), "b.csv", log(2, 20)));

        String output = shell("""
                export LC_ALL=C; mkdir logs
                mv a.csv "logs/$(printf '\\303\\250').csv"; mv b.csv "logs/$(printf '\\303\\251').csv"
                (frametail analyze logs); frametail analyze logs/*""", 2);

        assertThat(output).contains("è.csv", "é.csv", "LC_ALL=C.UTF-8").doesNotContain("same frames");
    }

    @Test
    void aLoopOfSymbolicLinksIsNamed() throws IOException {
        Files.createSymbolicLink(folder.resolve("back"), folder);

        Cli.run("analyze", folder).assertRefused("loop of symbolic links", "back");
    }

    private Path report() throws IOException {
        for (String name : NAMES) {
            int seed = NAMES.indexOf(name);
            Zips.write(folder, Map.of("High/" + name, log(seed, 10), "Ultra/" + name, log(seed + 5, 13)));
        }
        Path zip = folder.resolve("report.zip");
        Cli.run(
                        "compare",
                        "--baseline=" + folder.resolve("High"),
                        "--candidate=" + folder.resolve("Ultra"),
                        "--scene-end=5",
                        "--json",
                        "--report=" + zip)
                .json();
        return zip;
    }

    /** Runs a script in which {@code frametail} replaces its shell with a JVM, and gives all that it printed. */
    private String shell(String script, int status) throws IOException, InterruptedException {
        Path output = folder.resolve("output.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        "sh",
                        "-c",
                        "frametail() { exec \"$0\" -XX:TieredStopAtLevel=1 " + Main.class.getName() + " \"$@\"; }\n"
                                + script,
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process shell = builder.start();
        try {
            assertThat(shell.waitFor(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS))
                    .isTrue();
            assertThat(shell.exitValue()).as(Files.readString(output)).isEqualTo(status);
            return Files.readString(output);
        } finally {
            shell.descendants().forEach(ProcessHandle::destroyForcibly);
            shell.destroyForcibly();
        }
    }

    private static JsonObject studyOf(Path report) {
        return Cli.run("analyze", report, "--json").json().getJsonObject("study");
    }

    private static List<String> namesOf(JsonObject holder) {
        return holder.getJsonArray("runs").stream()
                .map(run -> ((JsonObject) run).getString("name"))
                .toList();
    }

    private static byte[] log(long seed, double frameMs) {
        return new Random(seed)
                .doubles(600, 0.95 * frameMs, 1.05 * frameMs)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining("\n", "intervalMs\n", "\n"))
                .getBytes(UTF_8);
    }
}
