package dev.frametail.server.stream;

import static dev.frametail.recording.Channel.CPU_BUSY;
import static dev.frametail.recording.Channel.GPU_BUSY;
import static dev.frametail.recording.Channel.GPU_LOAD;
import static java.lang.Float.NaN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.recording.Channel;
import dev.frametail.recording.Rows;
import dev.frametail.testing.StoredRows;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamChannelsTest {
    private static final TestServer SERVER = TestServer.start();

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @Test
    void channelsStayInTheirRowsOverARepeatAnOverlapAndAResume() {
        JsonObject started;
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            started = client.start();
            client.batch(0, 10);
            client.send(batch(1, "11, null", "'gpuBusyMs': [1.25, 2], 'fromALaterRelease': [1, 2]"));
            client.send(batch(1, "11", "'gpuBusyMs': [99]"));
            client.awaitDurable(3);
        }
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            client.resume(started);
            client.send(batch(2, "0, 13, 14", "'gpuBusyMs': [99, null, -4], 'gpuLoadPercent': [99, 97, 1e300]"));
            client.send(batch(5, "15", "'gpuBusyMs': [0.1], 'cpuBusyMs': [null]"));
            client.finish();
        }

        Map<Channel, float[]> channels = stored(started).channels();
        assertThat(channels).containsOnlyKeys(GPU_BUSY, GPU_LOAD);
        assertThat(channels.get(GPU_BUSY)).isEqualTo(new float[] {NaN, 1.25f, 2, NaN, NaN, 0.1f});
        assertThat(channels.get(GPU_LOAD)).isEqualTo(new float[] {NaN, NaN, NaN, 97, NaN, NaN});
    }

    @Test
    void theManualAndTheApiDescriptionListEveryKey() throws IOException {
        String manual = Files.readString(Path.of("docs/protocol.md"));
        String api = Files.readString(Path.of("src/main/resources/openapi.yaml"));
        String listed = api.substring(api.indexOf("    ChannelKey:"), api.indexOf("    UnusedChannels:"));

        assertThat(manual).contains("`timer.NAME`");
        for (Channel channel : Channel.ALL) {
            if (!channel.isTimer()) {
                assertThat(manual).contains("`" + channel.key() + "`");
                assertThat(listed).containsPattern("\\b" + channel.key() + "\\b");
            }
        }
    }

    @Test
    void badChannelsAreRefusedWithTheirBatchAndTheRunGoesOn() {
        String tooMany =
                IntStream.range(0, 33).mapToObj(i -> "'c" + i + "': [1]").collect(joining(","));
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            JsonObject started = client.start();
            client.send(batch(0, "10", "'cpuBusyMs': [5]"));
            Map.of(
                            batch(1, "11", "'cpuBusyMs': [1, 2]"),
                                    "'cpuBusyMs' must be an array of numbers, as long as",
                            batch(1, "11", "'cpuBusyMs': ['1']"), "'cpuBusyMs' must be an array of numbers",
                            batch(1, "11", "'unknown': []"), "A channel must be an array of numbers",
                            batch(1, "11", tooMany), "at most 32 channels",
                            batch(1, "11", "").replace("{}", "[]"), "'channels' must be an object")
                    .forEach((bad, reason) -> assertThat(client.send(bad).expectError("bad-message"))
                            .contains(reason));
            client.send(batch(1, "12", "'cpuBusyMs': [6]")).finish();

            assertThat(SERVER.storedIntervals(started)).containsExactly(10, 12);
            assertThat(stored(started).channels().get(CPU_BUSY)).containsExactly(5, 6);
        }
    }

    @Test
    void aBatchLongerThanAChunkKeepsItsChannel() {
        int frames = 70_000;
        String numbers = IntStream.range(0, frames).mapToObj(Integer::toString).collect(joining(","));
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            JsonObject started = client.start();
            client.send(batch(0, "1,".repeat(frames - 1) + "1", "'cpuBusyMs': [" + numbers + "]"))
                    .finish();

            float[] values = stored(started).channels().get(CPU_BUSY);
            assertThat(values).hasSize(frames);
            assertThat(IntStream.range(0, frames).filter(row -> values[row] != row))
                    .isEmpty();
        }
    }

    @Test
    void aRunListsItsChannelsWhileItStreamsAlsoOnAServerThatTookItOver() {
        JsonObject started;
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            started = client.start();
            client.send(batch(0, "10", "'gpuBusyMs': [5]")).awaitDurable(1);

            assertThat(SERVER.run(started).getJsonArray("channels")).containsExactly("gpuBusyMs");
        }
        try (TestServer other = TestServer.start("database-url=" + SERVER.databaseUrl());
                StreamProbe client = StreamProbe.connect(other.port())) {
            client.resume(started);
            client.send(batch(1, "10", "'cpuBusyMs': [5]")).awaitDurable(2);

            assertThat(other.run(started).getJsonArray("channels")).containsExactly("cpuBusyMs", "gpuBusyMs");
        }
    }

    @ParameterizedTest
    @CsvSource({"'0, 0, 0', 0", "'100, null, -5', 0.12", "'900000, 900000, 900000', 2700"})
    void sampleStepsAreTheRunsClockAndARowWithoutOneTakesItsInterval(String stepsMs, double seconds) {
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            String path = "/api/v1/runs/" + client.start().getString("run");
            client.send(batch(0, "10, 10, 10", "'gpuLoadPercent': [99, 99, 99], 'sampleStepMs': [" + stepsMs + "]"))
                    .finish();

            assertThat(SERVER.getJson(path + "/diagnosis").getDouble("durationSeconds"))
                    .isEqualTo(seconds);
            assertThat(SERVER.getJson(path + "/trace").getDouble("durationSeconds"))
                    .isEqualTo(seconds);
        }
    }

    @Test
    void aStreamedSensorOfZerosIsNotDiagnosed() {
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            String run = client.start().getString("run");
            client.send(batch(0, "10, 10", "'gpuTemperatureC': [0, 0], 'gpuLoadPercent': [0, 97]"))
                    .finish();

            assertThat(SERVER.getJson("/api/v1/runs/" + run + "/diagnosis").getJsonArray("channels"))
                    .containsExactly("gpuLoadPercent");
        }
    }

    @Test
    void streamedBurstsOfFrameGenerationAreNoSpikesAndLeaveAFreezeWithoutACause() {
        String bursts = "0.3, 20, ".repeat(100);
        String times = "[" + "0.1, ".repeat(400) + "0.1, 0.1]";
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            String run = client.start().getString("run");
            client.send(batch(
                            0, bursts + "200, " + bursts + "0.3", "'cpuWaitMs': " + times + ", 'gpuBusyMs': " + times))
                    .finish();

            assertThat(SERVER.getJson("/api/v1/runs/" + run + "/diagnosis").getJsonObject("spikeCounts"))
                    .isEqualTo(JsonObject.of("unknown", 1));
        }
    }

    private static String batch(int offset, String intervalsMs, String channels) {
        return "{'type': 'batch', 'offset': %d, 'intervalsMs': [%s], 'channels': {%s}}"
                .formatted(offset, intervalsMs, channels)
                .replace('\'', '"');
    }

    private static Rows stored(JsonObject started) {
        return StoredRows.of(SERVER.databaseUrl(), started.getString("run"));
    }
}
