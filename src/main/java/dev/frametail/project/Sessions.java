package dev.frametail.project;

import dev.frametail.database.Sql;
import dev.frametail.run.Token;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code browser_session}. Roles are read anew for each request, so a member who is removed loses them at once.
 * The operator's session is stored under a hash of its secret and the operator's token, so changing the token ends it.
 *
 * @param lifetime of a person's session. The operator's lasts as long as a browser keeps a cookie.
 */
public record Sessions(Sql sql, Optional<Token> operatorToken, Duration lifetime) {
    public static final Duration LONGEST = Duration.ofDays(400);

    private static final String OF_SECRET =
            "(secret_hash = $1 AND person IS NOT NULL OR secret_hash = $2 AND person IS NULL)";

    public Future<Token> beginForOperator() {
        Token secret = Token.random();
        return begin(operatorsHash(secret), null, LONGEST).map(secret);
    }

    public Future<Token> beginFor(String person) {
        Token secret = Token.random();
        return begin(Buffer.buffer(secret.hash()), person, lifetime).map(secret);
    }

    public Future<Caller> callerOf(Token secret) {
        return sql.first(Sessions::caller, """
                SELECT person, project,
                    (SELECT jsonb_object_agg(project, role) FROM project_member WHERE person = session.person) AS roles
                FROM browser_session AS session WHERE expires_at > now() AND
                """ + OF_SECRET, Buffer.buffer(secret.hash()), operatorsHash(secret))
                .map(found -> found.orElse(Caller.WITH_ENDED_SESSION));
    }

    public Future<?> choose(Token secret, String project) {
        return sql.update(
                "UPDATE browser_session SET project = $3 WHERE " + OF_SECRET,
                Buffer.buffer(secret.hash()),
                operatorsHash(secret),
                project);
    }

    public Future<?> end(Token secret) {
        return sql.update(
                "DELETE FROM browser_session WHERE " + OF_SECRET, Buffer.buffer(secret.hash()), operatorsHash(secret));
    }

    private Future<?> begin(Buffer hash, @Nullable String person, Duration length) {
        return sql.update("""
                WITH expired AS (DELETE FROM browser_session WHERE expires_at < now())
                INSERT INTO browser_session (secret_hash, person, expires_at) VALUES ($1, $2, now() + make_interval(secs => $3))
                """, hash, person, (double) length.toSeconds());
    }

    private Buffer operatorsHash(Token secret) {
        return Buffer.buffer(operatorToken
                .map(token -> new Token(secret.secret() + " " + token.secret()).hash())
                .orElse(new byte[0]));
    }

    private static Caller caller(Row row) {
        String person = row.getString("person");
        if (person == null) {
            return Caller.operator(row.getString("project"));
        }
        Map<String, Role> roles = new HashMap<>();
        Objects.requireNonNullElse(row.getJsonObject("roles"), JsonObject.of())
                .forEach(role -> roles.put(
                        role.getKey(), Role.named((String) role.getValue()).orElseThrow()));
        return Caller.person(person, roles, row.getString("project"));
    }
}
