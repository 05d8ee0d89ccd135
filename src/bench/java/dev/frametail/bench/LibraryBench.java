package dev.frametail.bench;

import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Imports a review's 864 one-minute logs, and then times lists, searches and a view as the library grows, in 256 MB. */
final class LibraryBench {
    private static final int ROUNDS = 7;
    private static final int WARM_UP_ROUNDS = 3;
    private static final int IN_VIEW = 1008;

    /** At about 125 FPS. */
    private static final int ROWS = 7500;

    private static final String TOKEN = UUID.randomUUID().toString();
    private static final String PROJECT = "/projects/default";

    private LibraryBench() {}

    static void run() throws IOException, InterruptedException {
        Path root = Files.createTempDirectory("frametail-library");
        String database = TestDatabase.fresh();
        try (Child server = Child.frametailInHeap("256m", database, "--operator-token", TOKEN)) {
            write(root.resolve("logs"));
            String[] suite = {"./frametail", "suite", root + "/logs", "--layout=game/resolution/gpu"};
            String[] add = {
                "./frametail",
                "import",
                root + "/logs",
                "--server",
                server.uri().toString(),
                "--token-file",
                Files.writeString(root.resolve("key"), TOKEN).toString()
            };
            double suiteSeconds = secondsOf(suite);
            double importSeconds = secondsOf(add);
            System.out.printf(
                    Locale.ROOT,
                    "864 logs: suite %.1f s, import %.1f s, %.1f times%n",
                    suiteSeconds,
                    importSeconds,
                    importSeconds / suiteSeconds);

            // Two more games make a view of 1,008 runs.
            copy(
                    database,
                    "(SELECT * FROM run WHERE tags ->> 'game' IN ('game0', 'game1'))",
                    1,
                    1,
                    "jsonb_build_object('game', 'more' || (tags ->> 'game'))");
            TestDatabase.sql(database, "UPDATE run SET tags = tags || '{\"review\": \"spring\"}'");
            String view = "/views/"
                    + new JsonObject(
                                    ask(
                                            server,
                                            PROJECT + "/views",
                                            "{\"rows\": \"game\", \"columns\": \"gpu\", \"tabs\": \"resolution\", \"filter\": {\"review\": \"spring\"}}"))
                            .getString("id");
            for (int[] copies : new int[][] {{1, 9}, {10, 99}}) {
                copy(
                        database,
                        "(SELECT * FROM run WHERE tags ->> 'review' = 'spring')",
                        copies[0],
                        copies[1],
                        "jsonb_build_object('review', 'old' || n, 'comment', 'note' || n || 'x' || substr(id::text, 1, 1))");
                TestDatabase.sql(database, "VACUUM ANALYZE");
                System.out.printf(Locale.ROOT, "among %,d runs:%n", IN_VIEW * (copies[1] + 1));
                time(server, view);
            }
        } finally {
            try (Stream<Path> tree = Files.walk(root)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private static void write(Path folder) throws IOException {
        int seed = 0;
        for (int game = 0; game < 12; game++) {
            for (String resolution : List.of("1080p", "1440p", "4K")) {
                for (int card = 0; card < 8; card++) {
                    Path cell = Files.createDirectories(
                            folder.resolve("game" + game + "/" + resolution + "/RTX 40" + card + "0"));
                    for (int run = 0; run < 3; run++) {
                        Files.move(AnalyzeBench.log(ROWS, seed++), cell.resolve("run" + run + ".csv"));
                    }
                }
            }
        }
    }

    /** Copies runs with their summaries, each copy a day older. They have no frames, so an answer that read any would be wrong. */
    private static void copy(String database, String runs, int first, int last, String labels) {
        TestDatabase.sql(database, """
                WITH copy AS MATERIALIZED (
                    SELECT run.*, gen_random_uuid() AS new_id, n, tags || %s AS new_tags FROM %s AS run, generate_series(%d, %d) AS n
                ), runs AS (
                    INSERT INTO run (id, project, label, started_at, captured_at, finished, packed, token_hash, rules, tags, summary_version)
                    SELECT new_id, project, label, started_at, captured_at - n * interval '1 day', true, true, token_hash, rules, new_tags, summary_version
                    FROM copy
                )
                INSERT INTO run_summary SELECT new_id, cut, version, 0, made_at, summary FROM copy JOIN run_summary ON run_id = id
                """.formatted(labels, runs, first, last));
    }

    private static void time(Child server, String view) {
        Map<String, String> questions = new LinkedHashMap<>();
        questions.put("a page of the list", PROJECT + "/runs");
        questions.put("a page of one old label", PROJECT + "/runs?label.review=old9");
        questions.put("a search for a rare word", PROJECT + "/runs?q=note7xa");
        questions.put("a search for a word that every run has", PROJECT + "/runs?q=rtx");
        questions.put("a view of 1,008 runs", view);
        Rounds rounds = new Rounds();
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (Map.Entry<String, String> question : questions.entrySet()) {
                long startNanos = System.nanoTime();
                String answer = ask(server, question.getValue(), "");
                double ms = (System.nanoTime() - startNanos) / 1e6;
                int runs =
                        answer.split(question.getValue().equals(view) ? "\"otherTools\"" : "\"capturedAt\"", -1).length
                                - 1;
                if (question.getValue().equals(view) ? runs != IN_VIEW : runs == 0) {
                    throw new AssertionError(question.getKey() + " has " + runs + " runs");
                }
                if (round >= 0) {
                    rounds.add(question.getKey(), ms);
                }
            }
        }
        rounds.printEach("ms");
    }

    private static String ask(Child server, String path, String body) {
        return TestServer.send(HttpRequest.newBuilder(server.uri().resolve("/api/v1" + path))
                        .header("Authorization", "Bearer " + TOKEN)
                        .method(body.isEmpty() ? "GET" : "POST", HttpRequest.BodyPublishers.ofString(body)))
                .body();
    }

    private static double secondsOf(String... command) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        if (new ProcessBuilder(command)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start()
                        .waitFor()
                != 0) {
            throw new AssertionError(String.join(" ", command) + " failed");
        }
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
