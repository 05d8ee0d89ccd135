package dev.frametail.lab;

import static dev.frametail.lab.LabClient.assertProblem;
import static dev.frametail.lab.LabClient.firstRun;
import static dev.frametail.lab.LabClient.json;
import static dev.frametail.lab.LabClient.plan;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.report.render.Post;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.WatchedGame;
import dev.frametail.testing.Zips;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The picture, the text and the reports by which an answer leaves the server. */
class PassingOnTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.start();

    private static final LabClient LAB = new LabClient(SERVER.port());
    private static final String NAME = "diary_sync";
    private static final String SHARED = "?shareNames=true";

    @Test
    void aRunsTextHasItsAnswerFiguresAndHardwareAndItsPictureIsTheLinksPreview() throws IOException {
        String id = upload(WatchedGame.file(12)).getString("id");

        assertThat(text("/runs/" + id + "/answer.txt")).contains("12 spikes", "1% low (percentile): ", "Synthetic GPU");
        BufferedImage picture = picture("/runs/" + id);
        assertThat(picture.getWidth()).isEqualTo(1200);
        assertThat(pixels(picture, 0x142326)).as("text").isGreaterThan(3000);
        assertThat(pixels(picture, 0xc0410f)).as("the marks of another program").isGreaterThan(100);
        assertThat(TestServer.send(SERVER.request("/runs/" + id).header("X-Forwarded-Proto", "https"))
                        .body())
                .contains("\"https://" + SERVER.uri("/").getAuthority() + "/api/v1/runs/" + id
                        + "/picture.png\" property=\"og:image\"");
        assertProblem(LAB.get("/runs/" + UUID.randomUUID() + "/picture.png"), 404, "run");
    }

    @Test
    void otherProgramsAreNamedOnThePageAndLeaveItOnlyIfTheUserSharesThem() throws IOException {
        String before = upload(WatchedGame.file(12)).getString("file");
        String after = upload(WatchedGame.file(0)).getString("file");
        String one = study(plan(before));
        String both = study(groups(before, after));

        assertThat(json(LAB.get(one + "/diagnosis?run=0.0")).getBoolean("namesPrograms"))
                .isTrue();
        JsonArray tracks =
                json(LAB.get(one + "/trace?run=0.0&tracks=true&from=2&to=3")).getJsonArray("tracks");
        JsonObject program = tracks.getJsonObject(1).getJsonArray("lines").getJsonObject(0);
        assertThat(program.getString("label")).isEqualTo(WatchedGame.PROGRAM);
        assertThat(program.getJsonArray("values")
                        .getDouble(program.getJsonArray("seconds").getList().indexOf(2.25)))
                .isEqualTo(80);
        for (String study : List.of(one, both)) {
            for (String file : List.of("/answer.txt", "/report.html")) {
                assertThat(text(study + file)).doesNotContain(NAME).contains("spike");
                assertThat(text(study + file + SHARED)).contains(NAME);
            }
            assertThat(LAB.download(study + "/picture.png"))
                    .isNotEqualTo(LAB.download(study + "/picture.png" + SHARED));
            assertThat(Zips.allText(LAB.download(study + "/report.zip")))
                    .contains("programRunning")
                    .doesNotContain(NAME);
            assertThat(Zips.allText(LAB.download(study + "/report.zip" + SHARED)))
                    .contains(NAME);
        }
        assertThat(text(one + "/report.html" + SHARED))
                .contains("Other programs, % of a core")
                .doesNotContain(WatchedGame.PROGRAM);
        assertThat(json(LAB.upload("name=report.zip", LAB.download(both + "/report.zip")))
                        .getJsonArray("runs"))
                .hasSize(2);
    }

    @Test
    void oneRunAgainstOneHasBothPlotsUnderItsProvisionalAnswer() throws IOException {
        String study = study(groups(
                upload(WatchedGame.file(12)).getString("file"),
                upload(WatchedGame.file(0)).getString("file")));

        assertThat(text(study + "/report.html"))
                .containsSubsequence(
                        "Provisional, from", "Frame times of", "Frame times of", "A verdict takes two runs")
                .doesNotContain("Too few runs");
    }

    @Test
    void everyKindOfStudyGivesAPictureAndATextThatFitsAChat() throws IOException {
        String file = upload("16.6\n16.7\n").getString("file");
        String sensors = upload("""
                00, 01-02-2024 10:00:00, Hardware monitoring log v1.6
                02, 01-02-2024 10:00:00, GPU usage,Framerate
                80, 01-02-2024 10:00:01, 98.000,50.000
                80, 01-02-2024 10:00:02, 99.000,50.000
                """).getString("file");
        String example = "/studies/"
                + json(LAB.send(LAB.request("/studies/example").POST(BodyPublishers.noBody())))
                        .getString("id");
        JsonObject many = groups(IntStream.range(0, 20).mapToObj(i -> file).toArray(String[]::new))
                .put("title", "🎮日本".repeat(45));
        many.getJsonArray("groups")
                .forEach(group ->
                        ((JsonObject) group).put("name", ((JsonObject) group).getString("name") + "W".repeat(150)));

        for (String study : List.of(
                example,
                study(plan(file)),
                study(plan(sensors)),
                study(plan(file, file)),
                study(plan()),
                study(groups(file, file)),
                study(many))) {
            assertThat(pixels(picture(study), 0x142326)).as(study).isPositive();
            assertThat(text(study + "/answer.txt"))
                    .hasSizeLessThanOrEqualTo(Post.LONGEST_TEXT)
                    .doesNotContain("null", "NaN");
        }
        assertThat(text(example + "/answer.txt")).contains("Average: equivalent", "(mean of slowest): worse");
    }

    private static JsonObject upload(String log) {
        return firstRun(json(LAB.upload("name=game", log.getBytes(UTF_8))));
    }

    private static JsonObject groups(String... files) {
        return JsonObject.of(
                "groups",
                new JsonArray(IntStream.range(0, files.length)
                        .mapToObj(i ->
                                JsonObject.of("name", "G" + i, "runs", JsonArray.of(JsonObject.of("file", files[i]))))
                        .toList()));
    }

    private static String study(JsonObject plan) {
        return "/studies/" + json(LAB.create(plan)).getString("id");
    }

    private static String text(String path) {
        var answer = TestServer.send(LAB.request(path));
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    private static BufferedImage picture(String path) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(LAB.download(path + "/picture.png")));
    }

    private static long pixels(BufferedImage image, int rgb) {
        int width = image.getWidth();
        return IntStream.of(image.getRGB(0, 0, width, image.getHeight(), null, 0, width))
                .filter(pixel -> (pixel & 0xffffff) == rgb)
                .count();
    }
}
