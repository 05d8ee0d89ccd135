package dev.frametail.run.store;

import dev.frametail.database.Sql;
import dev.frametail.run.Provenance;
import dev.frametail.run.RunHeader;
import dev.frametail.run.RunOptions;
import dev.frametail.run.RunState;
import dev.frametail.stats.Rules;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@code run} table: what each run is, and which node may write to it. Every write is safe to repeat. */
public final class RunStore {
    /** A node is alive while it has a connection, so one that was killed needs no time-out to be seen as gone. */
    private static final String OWNER_IS_ALIVE =
            "EXISTS (SELECT FROM pg_stat_activity WHERE application_name = run.owner AND datname = current_database())";

    private final Sql sql;
    private final String node;

    /** {@code finished} is true if the run has ended for good, and false if its client may still resume it. */
    public record Release(Lease lease, boolean finished) {}

    /** {@code node} is this process's {@code application_name}, which no other process has or will have. */
    public RunStore(Sql sql, String node) {
        this.sql = sql;
        this.node = node;
    }

    public MarkStore marks() {
        return new MarkStore(sql);
    }

    public RecordingStore recordings() {
        return new RecordingStore(sql);
    }

    public Future<Optional<StoredRun>> find(UUID id) {
        return sql.first(RunStore::storedRun, "SELECT *, " + OWNER_IS_ALIVE + " AS owned FROM run WHERE id = $1", id);
    }

    Future<Map<UUID, RunHeader>> headers(UUID[] ids) {
        return sql.byId(RunStore::header, "SELECT * FROM run WHERE id = ANY ($1)", (Object) ids);
    }

    public Future<?> create(List<RunHeader> runs) {
        return sql.update(
                """
                INSERT INTO run (owner, id, token_hash, started_at, rules, label, tags, refresh_hz, clock_step_ms,
                    project, key_id, unverified)
                SELECT $1, * FROM unnest($2::uuid[], $3::bytea[], $4::timestamptz[], $5::text[], $6::text[],
                                         $7::jsonb[], $8::float8[], $9::float8[], $10::text[], $11::uuid[], $12::bool[])
                ON CONFLICT DO NOTHING
                """,
                node,
                runs.stream().map(RunHeader::id).toArray(UUID[]::new),
                Sql.byteas(runs.stream().map(RunHeader::tokenHash)),
                runs.stream()
                        .map(run -> run.startedAt().atOffset(ZoneOffset.UTC))
                        .toArray(OffsetDateTime[]::new),
                runs.stream().map(run -> run.options().rules().toString()).toArray(String[]::new),
                runs.stream().map(run -> run.options().label()).toArray(String[]::new),
                runs.stream()
                        .map(run -> new JsonObject(new HashMap<>(run.options().tags())))
                        .toArray(),
                runs.stream().map(run -> run.options().refreshHz()).toArray(Double[]::new),
                runs.stream().map(run -> run.options().clockStepMs()).toArray(Double[]::new),
                runs.stream().map(run -> run.options().provenance().project()).toArray(String[]::new),
                runs.stream().map(run -> run.options().provenance().key()).toArray(UUID[]::new),
                runs.stream()
                        .map(run -> run.options().provenance().unverified())
                        .toArray(Boolean[]::new));
    }

    /**
     * For a run that arrives whole: it never has an owner, and its chunks come packed. Gives false if its project has a
     * run with this fingerprint.
     */
    Future<Boolean> createFinished(RunHeader run, @Nullable Instant capturedAt, @Nullable String fingerprint) {
        return sql.update(
                        """
                INSERT INTO run (id, token_hash, started_at, rules, label, tags, project, captured_at, fingerprint,
                    finished, packed, summary_version)
                VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, true, true, NULL) ON CONFLICT DO NOTHING
                """,
                        run.id(),
                        Buffer.buffer(run.tokenHash()),
                        run.startedAt().atOffset(ZoneOffset.UTC),
                        run.options().rules().toString(),
                        run.options().label(),
                        new JsonObject(new HashMap<>(run.options().tags())),
                        run.options().provenance().project(),
                        capturedAt == null ? null : capturedAt.atOffset(ZoneOffset.UTC),
                        fingerprint)
                .map(created -> created > 0);
    }

    /** Takes an unfinished run over. It waits for any write of the former owner, and none succeeds after it. */
    public Future<Optional<Lease>> claim(UUID id) {
        return sql.first(
                row -> new Lease(id, row.getInteger("epoch")),
                "UPDATE run SET epoch = epoch + 1, owner = $2, packed = false, summary_version = 0 WHERE id = $1 AND NOT finished RETURNING epoch",
                id,
                node);
    }

    /** Claims those that nobody is writing to at this moment. Waiting for many rows could deadlock with their owner. */
    Future<Map<UUID, Lease>> claimUnlocked(UUID[] ids) {
        return sql.byId(row -> new Lease(row.getUUID("id"), row.getInteger("epoch")), """
                UPDATE run SET epoch = epoch + 1, owner = $2, packed = false, summary_version = 0 WHERE id = ANY (ARRAY(SELECT id FROM run WHERE id = ANY ($1) AND NOT finished FOR NO KEY UPDATE SKIP LOCKED))
                RETURNING id, epoch
                """, ids, node);
    }

    public Future<Boolean> isCurrent(Lease lease) {
        return sql.first(
                        row -> true,
                        "SELECT FROM run WHERE id = $1 AND epoch = $2 AND owner IS NOT NULL",
                        lease.run(),
                        lease.epoch())
                .map(Optional::isPresent);
    }

    /** Gives the runs whose lease was still good. */
    public Future<Set<UUID>> release(List<Release> releases) {
        return sql.list(
                        row -> row.getUUID("id"),
                        """
                        UPDATE run SET owner = NULL, finished = run.finished OR ended.finished
                        FROM unnest($1::uuid[], $2::int4[], $3::bool[]) AS ended (id, epoch, finished)
                        WHERE run.id = ended.id AND run.epoch = ended.epoch
                        RETURNING run.id
                        """,
                        releases.stream().map(one -> one.lease().run()).toArray(UUID[]::new),
                        releases.stream().map(one -> one.lease().epoch()).toArray(Integer[]::new),
                        releases.stream().map(Release::finished).toArray(Boolean[]::new))
                .map(Set::copyOf);
    }

    /** Releases the runs of nodes that died. After the database's own restart, the living get a minute to reconnect. */
    Future<?> releaseOrphans() {
        return sql.update("UPDATE run SET owner = NULL WHERE NOT packed AND owner IS NOT NULL AND NOT " + OWNER_IS_ALIVE
                + " AND pg_postmaster_start_time() < now() - interval '1 minute'");
    }

    /** Runs that nobody writes to and that are not packed yet, oldest first. */
    Future<List<Lease>> unpacked(int most, UUID[] except) {
        return sql.list(
                row -> new Lease(row.getUUID("id"), row.getInteger("epoch")),
                "SELECT id, epoch FROM run WHERE NOT packed AND owner IS NULL AND id <> ALL ($2) ORDER BY started_at LIMIT $1",
                most,
                except);
    }

    Future<Integer> markPacked(Lease lease) {
        return sql.update("UPDATE run SET packed = true WHERE id = $1 AND epoch = $2", lease.run(), lease.epoch());
    }

    /** Erases its copies and its log too, whichever studies and other runs use them. Those studies are left referring to them. */
    public Future<?> delete(UUID id) {
        return sql.update("""
                WITH erased AS (
                    DELETE FROM log WHERE id = ANY (ARRAY(
                        SELECT id FROM log WHERE copy_of = $1 UNION SELECT log_id FROM run_log WHERE run_id = $1))
                    RETURNING id
                ), released AS (
                    DELETE FROM study_log WHERE log_id IN (SELECT id FROM erased) RETURNING study_id, log_id
                ), noted AS (
                    UPDATE study SET refers_to = refers_to || ARRAY(SELECT log_id FROM released WHERE study_id = study.id)
                    WHERE id IN (SELECT study_id FROM released)
                ), unlinked AS (
                    DELETE FROM run_log WHERE log_id IN (SELECT id FROM erased)
                )
                DELETE FROM run WHERE id = $1
                """, id);
    }

    public static Map<String, String> tagsOf(Row run) {
        Map<String, String> tags = new TreeMap<>();
        run.getJsonObject("tags").forEach(tag -> tags.put(tag.getKey(), (String) tag.getValue()));
        return tags;
    }

    private static RunHeader header(Row row) {
        RunOptions options = new RunOptions(
                row.getString("label"),
                tagsOf(row),
                Rules.named(row.getString("rules")).orElseThrow(),
                row.getDouble("refresh_hz"),
                row.getDouble("clock_step_ms"),
                new Provenance(row.getString("project"), row.getUUID("key_id"), row.getBoolean("unverified")));
        return new RunHeader(
                row.getUUID("id"),
                row.getBuffer("token_hash").getBytes(),
                row.getOffsetDateTime("started_at").toInstant(),
                options);
    }

    private static StoredRun storedRun(Row row) {
        RunHeader header = header(row);
        if (row.getBoolean("finished")) {
            return new StoredRun(header, RunState.FINISHED);
        }
        return new StoredRun(header, row.getBoolean("owned") ? RunState.STREAMING : RunState.INTERRUPTED);
    }
}
