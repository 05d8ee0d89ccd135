package dev.frametail.run.store;

import static dev.frametail.recording.Channel.CPU_BUSY;
import static dev.frametail.recording.Channel.GPU_BUSY;
import static dev.frametail.recording.Channel.GPU_LOAD;
import static dev.frametail.testing.Patience.await;
import static java.lang.Float.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.frametail.database.DatabaseUrl;
import dev.frametail.database.Pools;
import dev.frametail.database.Sql;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import dev.frametail.recording.Warning;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunOptions;
import dev.frametail.stats.Rules;
import dev.frametail.testing.TestDatabase;
import dev.frametail.testing.TestServer;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class RecordingStoreTest {
    private static final long MS = 1_000_000;
    private static final TestServer SERVER = TestServer.start();
    private static final Vertx VERTX = Vertx.vertx();
    private static final Sql SQL = new Sql(Pools.open(VERTX, DatabaseUrl.parse(SERVER.databaseUrl()), "test"));
    private static final RunStore RUNS = new RunStore(SQL, "test");
    private static final ChunkStore CHUNKS = new ChunkStore(SQL);

    @AfterAll
    static void stop() {
        VERTX.close().await();
        SERVER.close();
    }

    @Test
    void aStreamLoadsWithItsChannelsMarksAndGapsBeforeAndAfterPacking() {
        RunHeader run = header(Rules.LIVE);
        Lease lease = new Lease(run.id(), 0);
        RUNS.create(List.of(run)).await();
        append(lease, 0, new long[] {100 * MS, 0}, Map.of());
        append(lease, 2, new long[] {200 * MS}, Map.of(GPU_BUSY, new float[] {1.5f}));
        // The repeat of a commit whose answer was lost, with what has arrived since.
        append(
                lease,
                2,
                new long[] {200 * MS, 3000 * MS},
                Map.of(GPU_BUSY, new float[] {1.5f, 7}, GPU_LOAD, new float[] {90, 95}));
        append(lease, 4, new long[] {300 * MS}, Map.of(GPU_LOAD, new float[] {99}));
        RUNS.marks()
                .add(List.of(new MarkStore.Entry(lease, new Mark(4, "boss", null))))
                .await();
        StoredRecording streaming = describe(run);

        append(lease, 5, new long[] {400 * MS}, Map.of(CPU_BUSY, new float[] {2}));
        Recording before = streaming.load(Channel.ALL, StoredRecording.ALL_ROWS);
        RUNS.release(List.of(new RunStore.Release(lease, true))).await();
        await().until(() -> TestDatabase.sql(
                        SERVER.databaseUrl(), "SELECT intervals FROM run_chunk WHERE run_id = '" + run.id() + "'")
                .equals(List.of("6")));

        assertThat(before.frames().intervalsNanos(0, before.frames().rows()))
                .containsExactly(100 * MS, 0, 200 * MS, 3000 * MS, 300 * MS);
        assertThat(before.frames().channels()).containsOnlyKeys(GPU_BUSY);
        assertThat(before.frames().channels().get(GPU_BUSY)).isEqualTo(new float[] {NaN, NaN, 1.5f, 7, NaN});
        assertThat(before.sensor(GPU_LOAD).orElseThrow().atNanos()).containsExactly(300 * MS, 600 * MS);
        assertThat(before.sensor(GPU_LOAD).orElseThrow().values()).containsExactly(90, 99);
        assertThat(before.marks()).containsExactly(new Mark(4, "boss", null));
        assertThat(before.warnings()).extracting(Warning::code).containsExactly(Warning.Code.GAPS);
        assertThat(before.frames().rejections().gaps()).isNotNull();
        assertSame(streaming.load(Channel.ALL, StoredRecording.ALL_ROWS), before);

        Recording last = describe(run).load(Set.of(CPU_BUSY), 2);
        assertThat(last.frames().samplesNanos()).containsExactly(300 * MS, 400 * MS);
        assertThat(last.frames().channels()).containsOnlyKeys(CPU_BUSY);
        assertThat(last.marks()).containsExactly(new Mark(0, "boss", null));
        assertThat(last.warnings()).isEmpty();
    }

    @Test
    void aWriteUnderALapsedLeaseLeavesNoChannel() {
        RunHeader run = header(Rules.LIVE);
        RUNS.create(List.of(run)).await();

        append(new Lease(run.id(), 7), 0, new long[] {MS}, Map.of(GPU_BUSY, new float[] {1}));

        assertThat(describe(run).channels()).isEmpty();
        assertThat(describe(run).load(Channel.ALL, 10).frames().rows()).isZero();
    }

    @Test
    void aLogComesBackWholeAndItsLastRowsStillLineUpWithItsSensors() {
        Random random = new Random(1);
        int rows = ChunkStore.PAGE + 1000;
        long[] intervals = new long[rows];
        float[] gpuMs = new float[rows];
        for (int row = 0; row < rows; row++) {
            intervals[row] = row % 997 == 3 ? -5 : (5 + random.nextInt(20)) * MS;
            gpuMs[row] = random.nextInt(200_000) / 1e4f;
        }
        Frames frames = Frames.of(intervals, Rules.CAPTURE).with(GPU_BUSY, gpuMs);
        long[] clock = new long[frames.samplesNanos().length];
        Arrays.setAll(clock, sample -> (sample + 1) * 100L * MS);
        Recording log = new Recording(
                "log",
                "mangohud",
                frames.sampledAt(clock),
                List.of(Sensor.ofRows(GPU_LOAD, "gpu_load", frames.sampledAt(clock), gpuMs)),
                List.of(new Mark(5, "script.js", 80.5)),
                new Recording.Reading("frametime", "ms", null, List.of("A note.")),
                Map.of(),
                List.of(new Warning(Warning.Code.SAMPLED, "Spot samples.")));
        RunHeader run = header(Rules.CAPTURE);
        RUNS.createFinished(run, null, null).await();

        RUNS.recordings().save(run.id(), log);

        StoredRecording stored = describe(run);
        Recording whole = stored.load(Channel.ALL, StoredRecording.ALL_ROWS);
        assertSame(whole, log);
        assertThat(stored.heapBytes(Channel.ALL, StoredRecording.ALL_ROWS)).isGreaterThan(2 * whole.heapBytes());
        assertSame(
                stored.load(Channel.ALL, 2000).valid(), log.trimmed(frames.samplesBefore(rows - 2000), clock.length));
        assertThat(stored.load(Set.of(), 10).heapBytes()).isEqualTo(10 * 16);
    }

    @Test
    void anyFloatComesBackEqual() {
        Random random = new Random(2);
        for (int round = 0; round < 300; round++) {
            float[] values = new float[random.nextInt(50)];
            for (int i = 0; i < values.length; i++) {
                values[i] = random.nextInt(9) == 0
                        ? NaN
                        : round % 10 == 9
                                ? Float.intBitsToFloat(random.nextInt())
                                : (float) ((random.nextInt(2_000_001) - 1_000_000) / Math.pow(10, round % 10));
            }

            byte[] stored = ChannelCodec.encode(Map.of(GPU_BUSY, values), values.length, ChunkCodec::pack);

            assertThat(ChannelCodec.decode(stored, values.length, Channel.ALL).get(GPU_BUSY))
                    .isEqualTo(values);
        }
    }

    @Test
    void theStoredFormNeverChanges() {
        // The key, a column of 6 bytes, 1 decimal, the plain form, a unit of 2, and the steps 8, -8 and -1.
        byte[] stored = HexFormat.of().parseHex("09677075427573794d73" + "00000006" + "010102100f01");

        assertThat(ChannelCodec.decode(stored, 3, Channel.ALL).get(GPU_BUSY)).isEqualTo(new float[] {1.5f, NaN, -0.2f});
    }

    private static void assertSame(Recording actual, Recording expected) {
        assertThat(fieldsOf(actual)).isEqualTo(fieldsOf(expected));
    }

    private static Object[] fieldsOf(Recording run) {
        Frames frames = run.frames();
        return new Object[] {
            run.format(),
            run.reading(),
            run.warnings(),
            run.marks(),
            frames.intervalsNanos(0, frames.rows()),
            frames.sampledAtNanos(),
            frames.channels().keySet(),
            frames.channels().values().toArray(),
            run.sensors().stream()
                    .map(sensor -> new Object[] {sensor.channel(), sensor.source(), sensor.atNanos(), sensor.values()})
                    .toArray()
        };
    }

    private static void append(Lease lease, long offset, long[] intervals, Map<Channel, float[]> channels) {
        CHUNKS.append(List.of(ChunkStore.Chunk.of(lease, offset, intervals.length, intervals, channels)))
                .await();
    }

    private static StoredRecording describe(RunHeader run) {
        return RUNS.recordings()
                .describe(RUNS.find(run.id()).await().orElseThrow())
                .await();
    }

    private static RunHeader header(Rules rules) {
        return new RunHeader(
                UUID.randomUUID(), new byte[32], Instant.now(), new RunOptions("log", Map.of(), rules, null, null));
    }
}
