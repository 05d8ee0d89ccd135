package dev.frametail.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** One of paper.js's own example pages, from npm, with stalls of ours in a minified bundle that has a source map. */
public final class PlantedPage {
    /** In the order in which {@code plant} sets them off. */
    public static final List<String> STALLS = List.of(
            "packInventory",
            "measureRows",
            "buildChain",
            "restock",
            "loadLevel",
            "findNames",
            "uniteShapes",
            "restyleRows");

    private static final Path PAPER = Path.of("node_modules/paper");
    private static final Path SOURCE = Path.of("src/test/resources/pages/planted.ts");

    private PlantedPage() {}

    public static boolean isInstalled() {
        return Files.isDirectory(PAPER);
    }

    /** Writes a site into the folder. The example is such as {@code Paperjs.org/Tadpoles}. */
    public static Path build(String example, Path folder) throws IOException, InterruptedException {
        Path library = Files.createDirectories(folder.resolve("node_modules/paper"));
        Files.copy(PAPER.resolve("dist/paper-full.js"), library.resolve("paper-full.js"));
        Files.copy(PAPER.resolve("examples/css/style.css"), folder.resolve("style.css"));
        Files.writeString(
                folder.resolve("index.html"),
                Files.readString(PAPER.resolve("examples/" + example + ".html"))
                        .replace("../../dist/", "node_modules/paper/")
                        .replace("../css/", "")
                        .replace("</body>", "<script src=\"planted.js\"></script></body>"));
        Process bundler = new ProcessBuilder(
                        "node_modules/esbuild/bin/esbuild",
                        SOURCE.toString(),
                        "--bundle",
                        "--minify",
                        "--sourcemap",
                        "--outfile=" + folder.resolve("planted.js"))
                .redirectErrorStream(true)
                .start();
        String output = new String(bundler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(bundler.waitFor()).as(output).isZero();
        return folder;
    }

    /** The right name of a stall's culprit, such as {@code restock (planted.ts:31)}. */
    public static String culprit(String stall) throws IOException {
        List<String> lines = Files.readAllLines(SOURCE);
        int index = IntStream.range(0, lines.size())
                .filter(line -> lines.get(line).contains(stall))
                .findFirst()
                .orElseThrow();
        return stall + " (planted.ts:" + (index + 1) + ")";
    }
}
