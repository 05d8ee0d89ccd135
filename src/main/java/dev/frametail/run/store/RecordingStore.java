package dev.frametail.run.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.frametail.database.Sql;
import dev.frametail.logs.EvidenceJson;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Rows;
import dev.frametail.recording.Sensor;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.Warning;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Whole recordings in the database: the {@code run_origin} and {@code run_channel} tables, with chunks and marks. */
public record RecordingStore(Sql sql) {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** The system's evidence is kept like a sensor of this key, whose values are its JSON as gzip. */
    private static final String SYSTEM = "system";

    /** {@code readings} is how many of a sensor's would take as much memory to load. */
    public record PackedEvidence(byte[] gzip, int readings) {}

    /** What the reader said of the log that a run came from. It is stored as JSON, so its fields keep their names. */
    public record Origin(String format, Recording.Reading reading, List<Warning> warnings) {}

    /** What is stored of a run at this moment. It reads none of the frames. */
    public Future<StoredRecording> describe(StoredRun run) {
        return sql.one(row -> describe(run, row), """
                SELECT last.rows, last.is_sampled, origin, end_nanos,
                    ARRAY(SELECT key FROM run_channel WHERE run_id = id AND readings IS NULL) AS columns,
                    ARRAY(SELECT key FROM run_channel WHERE run_id = id AND readings IS NOT NULL) AS sensors,
                    (SELECT coalesce(sum(readings), 0) FROM run_channel WHERE run_id = id) AS readings
                FROM (SELECT $1::uuid AS id) wanted
                LEFT JOIN run_origin ON run_origin.run_id = id
                LEFT JOIN LATERAL (
                    SELECT first_offset + intervals AS rows, clock_steps IS NOT NULL AS is_sampled FROM run_chunk
                    WHERE run_id = id ORDER BY first_offset DESC LIMIT 1) last ON true
                """, run.header().id());
    }

    Future<Map<UUID, Set<Channel>>> channelsOfEach(UUID[] runs) {
        return sql.byId(
                row -> channelsOf(row.getArrayOfStrings("keys")),
                "SELECT run_id, array_agg(key) AS keys FROM run_channel WHERE run_id = ANY ($1) GROUP BY run_id",
                (Object) runs);
    }

    /** All but the rows of the part of a stream that starts at a row. */
    public Future<Recording> streamHead(StoredRun run, int firstRow) {
        StoredRecording stream = new StoredRecording(this, run, 0, false, Set.of(), Set.of(), false, 0, null, 0);
        return new MarkStore(sql).from(run.header().id(), firstRow).map(marks -> stream.headWith(List.of(), marks));
    }

    /** Fills a new run. It blocks, and encodes on the caller's thread. */
    void save(UUID run, Recording recording) {
        Frames frames = recording.frames();
        long endNanos = 0;
        for (int from = 0; from < frames.rows(); from += ChunkStore.PAGE) {
            Rows page = Rows.of(frames, from, Math.min(frames.rows(), from + ChunkStore.PAGE));
            endNanos += page.spanNanos(frames.rules());
            chunks().insertPacked(run, from, page).await();
        }
        for (Sensor sensor : recording.sensors()) {
            int readings = sensor.values().length;
            sql.update(
                            "INSERT INTO run_channel VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
                            run,
                            sensor.channel().key(),
                            storable(sensor.source()),
                            readings,
                            Buffer.buffer(ChunkCodec.pack(sensor.atNanos())),
                            Buffer.buffer(ChannelCodec.encodeColumn(sensor.values(), readings, ChunkCodec::pack)))
                    .await();
        }
        if (recording.system().isPresent()) {
            add(run, pack(recording.system())).await();
        }
        List<Mark> marks = recording.marks();
        sql.update(
                        """
                        WITH listed AS (
                            INSERT INTO run_channel (run_id, key) SELECT $1, unnest($4::text[])
                        ), marked AS (
                            INSERT INTO run_note (run_id, at_offset, duration_ms, text)
                            SELECT $1, * FROM unnest($5::int4[], $6::float8[], $7::text[]) ON CONFLICT DO NOTHING
                        ), whole AS (
                            UPDATE run SET summary_version = 0 WHERE id = $1
                        )
                        INSERT INTO run_origin VALUES ($1, $2, $3)
                        """,
                        run,
                        endNanos,
                        JSON.valueToTree(new Origin(recording.format(), recording.reading(), recording.warnings()))
                                .toString(),
                        keysOf(frames.channels().keySet()),
                        marks.stream().map(Mark::row).toArray(Integer[]::new),
                        marks.stream().map(Mark::longFrameMs).toArray(Double[]::new),
                        marks.stream().map(mark -> storable(mark.text())).toArray(String[]::new))
                .await();
    }

    /** It computes, so it is not for an event loop. */
    public static PackedEvidence pack(SystemEvidence evidence) {
        byte[] json = EvidenceJson.write(evidence).getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        long loadingBytes = 2L * json.length + evidence.heapBytes();
        return new PackedEvidence(
                bytes.toByteArray(), (int) (loadingBytes / StoredRecording.LOADING_BYTES_PER_READING));
    }

    /** A run gets its evidence once, so a repeat changes nothing. */
    public Future<?> add(UUID run, PackedEvidence evidence) {
        return sql.update("""
                INSERT INTO run_channel (run_id, key, readings, reading_values)
                SELECT id, $2, $3, $4 FROM run WHERE id = $1 FOR KEY SHARE ON CONFLICT DO NOTHING
                """, run, SYSTEM, evidence.readings(), Buffer.buffer(evidence.gzip()));
    }

    /** The supplier computes, so the caller chooses its thread. */
    Future<Supplier<SystemEvidence>> system(UUID run) {
        return sql.list(
                        row -> row.getBuffer(0).getBytes(),
                        "SELECT reading_values FROM run_channel WHERE run_id = $1 AND key = $2",
                        run,
                        SYSTEM)
                .map(found -> () -> found.isEmpty() ? SystemEvidence.NONE : unpack(found.get(0)));
    }

    private static SystemEvidence unpack(byte[] gzip) {
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(gzip))) {
            return EvidenceJson.read(json.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Those of a log's sensors that are wanted. */
    Future<List<Sensor>> sensors(UUID run, Set<Channel> wanted) {
        return sql.list(
                row -> new Sensor(
                        Channel.withKey(row.getString("key")).orElseThrow(),
                        row.getString("source"),
                        ChunkCodec.decode(row.getBuffer("reading_times").getBytes(), row.getInteger("readings")),
                        ChannelCodec.decodeColumn(
                                row.getBuffer("reading_values").getBytes(), row.getInteger("readings"))),
                "SELECT * FROM run_channel WHERE run_id = $1 AND key = ANY ($2) ORDER BY array_position($2, key)",
                run,
                keysOf(wanted));
    }

    ChunkStore chunks() {
        return new ChunkStore(sql);
    }

    private StoredRecording describe(StoredRun run, Row row) {
        return new StoredRecording(
                this,
                run,
                row.getValue("rows") == null ? 0 : row.getLong("rows"),
                Boolean.TRUE.equals(row.getBoolean("is_sampled")),
                channelsOf(row.getArrayOfStrings("columns")),
                channelsOf(row.getArrayOfStrings("sensors")),
                List.of(row.getArrayOfStrings("sensors")).contains(SYSTEM),
                row.getLong("readings"),
                originOf(row.getString("origin")),
                row.getValue("end_nanos") == null ? 0 : row.getLong("end_nanos"));
    }

    private static @Nullable Origin originOf(@Nullable String json) {
        try {
            return json == null ? null : JSON.readValue(json, Origin.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Set<Channel> channelsOf(String[] keys) {
        return Arrays.stream(keys)
                .flatMap(key -> Channel.withKey(key).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String[] keysOf(Collection<Channel> channels) {
        return channels.stream().map(Channel::key).toArray(String[]::new);
    }

    /** PostgreSQL's text cannot hold a NUL. */
    private static String storable(String text) {
        return text.replace('\0', '?');
    }
}
