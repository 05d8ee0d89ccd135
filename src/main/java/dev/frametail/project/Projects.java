package dev.frametail.project;

import dev.frametail.database.Sql;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tables {@code project} and {@code project_member}. */
public record Projects(Sql sql) {
    /** The project that every server has from the start. */
    public static final String FIRST = "default";

    private static final int LONGEST_ID = 40;
    private static final Pattern ID = Pattern.compile("[a-z0-9-]{1," + LONGEST_ID + "}");

    /** {@code retentionDays} is 0 if its runs are kept for ever. */
    public record Project(String id, String name, int retentionDays) {}

    public record Member(String person, String role) {}

    public static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    /** The id is made from the name. Empty if a project has that id already. */
    public Future<Optional<Project>> create(String name) {
        return sql.first(
                Projects::project,
                "INSERT INTO project (id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING *",
                idFor(name),
                name);
    }

    public Future<Optional<Project>> find(String id) {
        return sql.first(Projects::project, "SELECT * FROM project WHERE id = $1", id);
    }

    public Future<List<Project>> all() {
        return sql.list(Projects::project, "SELECT * FROM project ORDER BY name, id");
    }

    /** A null leaves its field as it is. */
    public Future<Project> change(String id, @Nullable String name, @Nullable Integer retentionDays) {
        return sql.one(Projects::project, """
                UPDATE project SET name = coalesce($2, name), retention_days = coalesce($3, retention_days)
                WHERE id = $1 RETURNING *
                """, id, name, retentionDays);
    }

    public Future<List<Member>> members(String project) {
        return sql.list(
                row -> new Member(
                        row.getString(0),
                        Role.named(row.getString(1)).orElseThrow().memberName()),
                "SELECT person, role FROM project_member WHERE project = $1 ORDER BY person",
                project);
    }

    public Future<Member> setMember(String project, String person, Role role) {
        return sql.update("""
                INSERT INTO project_member (project, person, role) VALUES ($1, $2, $3)
                ON CONFLICT (person, project) DO UPDATE SET role = excluded.role
                """, project, person, role.toString()).map(new Member(person, role.memberName()));
    }

    /** Says whether they were a member. */
    public Future<Boolean> removeMember(String project, String person) {
        return sql.update("DELETE FROM project_member WHERE project = $1 AND person = $2", project, person)
                .map(rows -> rows > 0);
    }

    /** "Café Games" becomes cafe-games. A name without Latin letters or digits gets a digest of itself. */
    private static String idFor(String name) {
        String words = Normalizer.normalize(name, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-");
        String id = words.substring(0, Math.min(words.length(), LONGEST_ID)).replaceAll("^-|-$", "");
        return id.isEmpty() ? "project-" + Integer.toHexString(name.hashCode()) : id;
    }

    private static Project project(Row row) {
        return new Project(row.getString("id"), row.getString("name"), row.getInteger("retention_days"));
    }
}
