package dev.frametail.lab;

import dev.frametail.analysis.StudyPlan;
import dev.frametail.database.Sql;
import dev.frametail.project.Rights;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a study may do with each log that its plan names. It keeps a log that is its author's: the log then lasts as
 * long as the study, which can publish it. To any other it only refers, since readers learn logs' ids from plans.
 */
record StudyLogs(Sql sql) {
    /** The logs that the study will keep. Blocks. */
    UUID[] keptFor(Author author, UUID study, StudyPlan plan) {
        record Found(UUID id, @Nullable String project, boolean isNew, boolean isKept, List<byte[]> keepersTokens) {}
        List<Found> logs = sql.list(
                        row -> new Found(
                                row.getUUID(0),
                                row.getString(1),
                                row.getBoolean(2),
                                row.getBoolean(3),
                                Stream.of(row.getArrayOfBuffers(4))
                                        .map(Buffer::getBytes)
                                        .toList()),
                        """
                        SELECT id, project, NOT named, EXISTS (SELECT FROM study_log WHERE study_id = $2 AND log_id = log.id),
                            ARRAY(SELECT token_hash FROM run_log JOIN run ON run.id = run_id WHERE log_id = log.id
                                UNION SELECT token_hash FROM study_log JOIN study ON study.id = study_id WHERE log_id = log.id)
                        FROM log WHERE id = ANY ($1)
                        """,
                        Plans.logsOf(plan),
                        study)
                .await();
        Set<UUID> usable = logs.stream()
                .filter(log -> log.isKept() || Rights.mayGoInto(author.project(), log.project()))
                .map(Found::id)
                .collect(Collectors.toSet());
        plan.runs().stream()
                .filter(run -> !usable.contains(Plans.idOf(run)))
                .findFirst()
                .ifPresent(run -> {
                    throw Plans.noSuchLog(run);
                });
        return logs.stream()
                .filter(log -> log.isKept()
                        || Rights.mayKeepLog(author.caller(), log.project(), log.isNew(), log.keepersTokens()))
                .map(Found::id)
                .toArray(UUID[]::new);
    }
}
