package dev.frametail.server.stream;

import static dev.frametail.testing.Patience.await;
import static dev.frametail.testing.StreamProbe.distinctIntervals;
import static dev.frametail.testing.Vectors.assertAgrees;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import dev.frametail.testing.Vectors;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StreamProtocolTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.start();

    @AutoClose
    private final StreamProbe client = StreamProbe.connect(SERVER.port());

    @AutoClose
    private final StreamProbe second = StreamProbe.connect(SERVER.port());

    @ParameterizedTest
    @MethodSource("dev.frametail.testing.Vectors#statistics")
    void aRunCutIntoTextAndBinaryBatchesGetsExactFiguresLiveAndStored(JsonNode vector) {
        double[] intervals = Vectors.doubles(vector.get("intervalsMs"));
        Random random = new Random(1);
        JsonObject started =
                client.start(JsonObject.of("rules", vector.get("rules").asText()));

        for (int offset = 0; offset < intervals.length; ) {
            double[] batch =
                    Arrays.copyOfRange(intervals, offset, Math.min(intervals.length, offset + random.nextInt(200)));
            if (random.nextBoolean()) {
                client.sendJson(offset, batch);
            } else {
                client.sendBinary(offset, batch);
            }
            offset += batch.length;
        }
        client.send(JsonObject.of("type", "finish"));
        JsonArray seconds = new JsonArray();
        JsonObject answer;
        do {
            answer = client.next();
            seconds.addAll(answer.getJsonArray("seconds"));
        } while (answer.getString("type").equals("stats"));

        assertAgrees(answer.getJsonObject("stats"), vector.get("stats"));
        assertAgrees(seconds, vector.get("seconds"));
        JsonObject stored = SERVER.run(started);
        assertThat(stored.getString("state")).isEqualTo("finished");
        assertThat(stored.getJsonObject("stats")).isEqualTo(answer.getJsonObject("stats"));
        assertAgrees(stored.getJsonArray("seconds"), vector.get("seconds"));
    }

    @Test
    void repeatsAndOverlapsCountOnceAndAGapIsRefused() {
        JsonObject started = client.start();
        client.batch(0, distinctIntervals(0, 10));

        client.sendBinary(0, distinctIntervals(0, 10));
        client.batch(5, distinctIntervals(5, 20));
        assertThat(client.sendBinary(21, 16).expectError("gap")).contains("21", "20");
        client.batch(20, distinctIntervals(20, 30));
        client.finish();

        assertThat(SERVER.storedIntervals(started)).isEqualTo(distinctIntervals(0, 30));
    }

    @Test
    void aClientNeedNotWaitForStartedBeforeItSends() {
        client.send(JsonObject.of("type", "start")).sendJson(0, 16, 17).send(JsonObject.of("type", "finish"));

        assertThat(client.next().getString("type")).isEqualTo("started");
        assertThat(client.expect("result").getJsonObject("stats").getLong("frames"))
                .isEqualTo(2);
    }

    @Test
    void aFinishThatCountsMoreThanWasReceivedIsRefusedAndTheRunGoesOn() {
        client.start();
        client.batch(0, 16);

        client.send(JsonObject.of("type", "finish", "offset", 2)).expectError("gap");
        client.batch(1, 17);

        assertThat(client.send(JsonObject.of("type", "finish", "offset", 2))
                        .expect("result")
                        .getJsonObject("stats")
                        .getLong("frames"))
                .isEqualTo(2);
    }

    @Test
    void whatWasSentBeforeACloseIsNotLost() {
        JsonObject started = client.start();

        for (int offset = 0; offset < 10; offset++) {
            client.sendJson(offset, distinctIntervals(offset, offset + 1));
        }
        client.send(JsonObject.of("type", "finish")).sayGoodbye();

        await().until(() -> SERVER.run(started).getString("state").equals("finished"));
        assertThat(SERVER.storedIntervals(started)).isEqualTo(distinctIntervals(0, 10));
    }

    @Test
    void aQuietClientIsToldUnaskedWhenItsIntervalsAreDurable() {
        JsonObject started = client.start();
        assertThat(client.batch(0, 16, 17).getLong("durable")).isZero();

        client.awaitDurable(2);

        assertThat(SERVER.storedIntervals(started)).containsExactly(16, 17);
    }

    @Test
    void resumingMovesTheRunToTheNewSocketAndShutsTheOldOneOut() {
        JsonObject started = client.start();
        client.batch(0, distinctIntervals(0, 250));

        assertThat(second.resume(started.copy().put("fromSecond", 1)).getLong("received"))
                .isEqualTo(250);
        client.sendBinary(250, 99).expectError("forbidden");
        client.send(JsonObject.of("type", "finish")).expectError("forbidden");
        JsonObject answer = second.sendBinary(250, distinctIntervals(250, 260)).expect("stats");
        second.finish();

        assertThat(answer.getJsonArray("seconds").getJsonObject(0).getInteger("second"))
                .isEqualTo(1);
        assertThat(SERVER.storedIntervals(started)).isEqualTo(distinctIntervals(0, 260));
    }

    @Test
    void aWrongTokenAndAnUnknownRunGetTheSameRefusalAndDisturbNobody() {
        JsonObject started = client.start();

        String wrongToken =
                second.sendResume(started.copy().put("token", "guess")).expectError("forbidden");
        String unknown = second.sendResume(
                        started.copy().put("run", UUID.randomUUID().toString()))
                .expectError("forbidden");
        String malformed =
                second.sendResume(started.copy().put("run", "1-1-1-1-1")).expectError("forbidden");

        assertThat(wrongToken).isEqualTo(unknown).isEqualTo(malformed);
        assertThat(client.batch(0, 16).getLong("received")).isEqualTo(1);
    }

    @Test
    void aFinishedRunTakesNothingMoreAndAResumeGetsItsResult() {
        JsonObject started = client.start();
        client.batch(0, 16, 17);
        JsonObject result = client.finish();

        client.sendBinary(2, 18).expectError("finished");
        second.sendResume(started).expectError("finished");

        assertThat(second.expect("result")).isEqualTo(result);
    }

    @Test
    void aRunThatIsNotStoredGetsFiguresAndLeavesNothingBehind() {
        JsonObject started = client.start(JsonObject.of("store", false, "refreshHz", 60));
        JsonObject answer = client.batch(0, 16.7, 50);
        client.finish();

        assertThat(answer.getLong("missedRefreshes")).isEqualTo(2);
        assertThat(answer.getLong("durable")).isZero();
        assertThat(SERVER.get("/api/v1/runs/" + started.getString("run")).statusCode())
                .isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            not json                                          | bad-message | not JSON
            ``                                                | bad-message | 'type'
            [1]                                               | bad-message | 'type'
            {"type":"dance"}                                  | bad-message | 'type'
            {"type":"start"} x                                | bad-message | not JSON
            {"type":"start","rules":"mine"}                   | bad-message | 'rules'
            {"type":"start","store":"no"}                     | bad-message | 'store'
            {"type":"start","label":7}                        | bad-message | 'label'
            {"type":"start","label":"a\\u0000"}               | bad-message | NUL
            {"type":"start","tags":{"a":"\\ud800"}}           | bad-message | surrogate
            {"type":"start","tags":{"a":1}}                   | bad-message | tag's value
            {"type":"start","refreshHz":"60"}                 | bad-message | 'refreshHz'
            {"type":"resume","run":"x"}                       | bad-message | 'token'
            {"type":"batch","intervalsMs":[1]}                | bad-message | 'offset'
            {"type":"batch","offset":-1,"intervalsMs":[1]}    | bad-message | 'offset'
            {"type":"batch","offset":0.5,"intervalsMs":[1]}   | bad-message | 'offset'
            {"type":"batch","offset":0,"intervalsMs":["1"]}   | bad-message | 'intervalsMs'
            {"type":"batch","offset":0,"intervalsMs":[1]}     | not-started | 'start'
            {"type":"finish"}                                 | not-started | 'start'
            """)
    void aWrongMessageGetsATypedErrorAndTheSocketGoesOn(String message, String code, String cause) {
        assertThat(client.send(message).expectError(code)).contains(cause);

        client.start(JsonObject.of("store", false));
        assertThat(client.batch(0, 16).getLong("received")).isEqualTo(1);
    }

    @Test
    void errorsInMidRunKeepWhatTheRunHolds() {
        client.start();
        client.batch(0, 16, Double.NaN);

        client.send(new byte[12]).expectError("bad-message");
        client.sendBinary(Double.NaN, 16).expectError("bad-message");
        client.send(JsonObject.of("type", "start")).expectError("bad-message");
        client.send("{\"type\":\"batch\",\"offset\":2,\"intervalsMs\":[null,1e999,20]}");

        JsonObject stats = client.finish().getJsonObject("stats");
        assertThat(stats.getLong("frames")).isEqualTo(2);
        assertThat(stats.getLong("rejected")).isEqualTo(3);
    }
}
