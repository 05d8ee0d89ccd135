package dev.frametail.server.guard;

import static dev.frametail.server.guard.RawClient.frame;
import static dev.frametail.testing.StreamProbe.distinctIntervals;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.testing.ServerProcess;
import dev.frametail.testing.StreamProbe;
import dev.frametail.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A real server with a heap of 256 MB, and clients that would each take more than that if they could. */
@Timeout(120)
class SmallHeapTest {
    private static final int MIB = 1 << 20;

    @AutoClose
    private static final ServerProcess SERVER = ServerProcess.serve("--database-url", TestDatabase.fresh())
            .heapMegabytes(256)
            .start();

    private final List<RawClient> others = new ArrayList<>();
    private final List<Thread> senders = new ArrayList<>();

    @AfterEach
    void theServerNeverRanOutOfMemory() throws Exception {
        for (RawClient other : others) {
            other.close();
        }
        for (Thread sender : senders) {
            sender.join();
        }
        assertThat(SERVER.get("/health/ready")).contains("UP");
        assertThat(SERVER.stderr()).doesNotContain("OutOf", "ERROR");
    }

    @Test
    void aRunTakesTenMillionFramesAndNotOneMoreAndReadsBack() {
        double[] batch = IntStream.range(0, 125_000)
                .mapToDouble(i -> 4 + i % 1000 / 1000.0)
                .toArray();
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            JsonObject started = client.start();
            for (int offset = 0; offset < 10_000_000; offset += batch.length) {
                client.batch(offset, batch);
            }

            assertThat(client.sendBinary(10_000_000, 16).expectError("too-large"))
                    .contains("10,000,000");
            JsonObject stats = client.finish().getJsonObject("stats");

            assertThat(new JsonObject(SERVER.get("/api/v1/runs/" + started.getString("run"))).getJsonObject("stats"))
                    .isEqualTo(stats);
        }
    }

    @Test
    void aCancelledDownloadLogsNoError() throws IOException {
        JsonObject started = StreamProbe.record(SERVER.port(), new JsonObject(), distinctIntervals(0, 100_000));
        for (int i = 0; i < 10; i++) {
            try (RawClient reader = new RawClient(SERVER.port())) {
                reader.send("GET /api/v1/runs/" + started.getString("run")
                        + "/intervals.csv HTTP/1.1\r\nHost: localhost\r\n\r\n");
                assertThat(reader.readHead()).contains("200");
                reader.skip(20_000L * i);
            }
        }

        assertAWellBehavedClientIsServed();
    }

    @Test
    void thousandsOfIdleSocketsAndASlowUploadKeepNobodyOut() throws IOException {
        for (int i = 0; i < 3000; i++) {
            other().askToUpgrade();
        }
        for (RawClient idle : others) {
            assertThat(idle.readHead()).contains("101");
        }
        other().send(
                        "POST /api/v1/captures?name=slow HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000000\r\n\r\n16.7\n");

        assertAWellBehavedClientIsServed();
    }

    @Test
    void messagesAndBodiesThatNeverEndCostBoundedMemory() throws IOException {
        byte[] allButTheEnd = Arrays.copyOf(frame(RawClient.BINARY, new byte[MIB]), MIB);
        for (int i = 0; i < 160; i++) {
            RawClient socket = other();
            socket.upgrade();
            socket.send(allButTheEnd);
            other().send("POST /api/v1/devices HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + MIB + "\r\n\r\n"
                    + " ".repeat(MIB - 1));
        }

        assertAWellBehavedClientIsServed();
    }

    @Test
    void clientsThatFloodAndNeverReadCostBoundedMemory() throws Exception {
        List<byte[]> floods = List.of(
                frame(RawClient.BINARY, new byte[MIB]),
                repeated(frame(RawClient.BINARY, new byte[8])),
                repeated(frame(RawClient.TEXT, "?".getBytes(UTF_8))),
                repeated(frame(RawClient.PING, new byte[125])));
        for (int i = 0; i < 32; i++) {
            RawClient flooder = other();
            flooder.upgrade();
            flooder.start();
            flood(flooder, floods.get(i < 29 ? 0 : i - 28));
        }
        flood(other(), repeated("GET /vendor/uplot/uPlot.esm.js HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8)));
        senders.get(0).join(2000);

        assertAWellBehavedClientIsServed();
    }

    @Test
    void manyReadersOfATwoDayTimelineCostBoundedMemory() throws IOException {
        double[] hours = new double[48];
        Arrays.fill(hours, 3_600_000);
        JsonObject started = StreamProbe.record(SERVER.port(), JsonObject.of("rules", "capture"), hours);
        for (int i = 0; i < 20; i++) {
            other().send("GET /api/v1/runs/" + started.getString("run") + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
        }

        assertAWellBehavedClientIsServed();
    }

    private static void assertAWellBehavedClientIsServed() {
        try (StreamProbe client = StreamProbe.connect(SERVER.port())) {
            JsonObject started = client.start();
            for (int offset = 0; offset < 600; offset += 60) {
                client.batch(offset, distinctIntervals(offset, offset + 60));
            }
            client.finish();

            assertThat(new JsonObject(SERVER.get("/api/v1/runs/" + started.getString("run"))).getLong("received"))
                    .isEqualTo(600);
        }
    }

    private RawClient other() throws IOException {
        others.add(new RawClient(SERVER.port()));
        return others.get(others.size() - 1);
    }

    private void flood(RawClient client, byte[] bytes) {
        Thread sender = new Thread(() -> {
            try {
                for (long sent = 0; sent < 400L * MIB; sent += bytes.length) {
                    client.send(bytes);
                }
            } catch (IOException expected) {
                // The server, or the end of the test, closed it.
            }
        });
        senders.add(sender);
        sender.start();
    }

    private static byte[] repeated(byte[] message) {
        byte[] many = new byte[1000 * message.length];
        for (int at = 0; at < many.length; at += message.length) {
            System.arraycopy(message, 0, many, at, message.length);
        }
        return many;
    }
}
