package dev.frametail.server.routes;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.frametail.fleet.Selection;
import dev.frametail.project.Audit;
import dev.frametail.project.Inventory;
import dev.frametail.server.access.Access;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.JsonBody;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lists of what is stored, and the move of visitors' things into a project. */
public record InventoryRoutes(Inventory inventory, JsonBody body) {
    private static final int USUAL_PAGE = 100;
    private static final int LARGEST_PAGE = 1000;

    record Page(List<Inventory.Item> items, @Nullable String next) {}

    record Move(
            @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> tags,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<UUID> ids,
            @JsonSetter(nulls = Nulls.SET) boolean all,
            @JsonSetter(nulls = Nulls.SET) @Nullable String before) {}

    public void mount(Router router) {
        router.get("/api/v1/projects/:project/studies")
                .handler(request -> Json.respond(
                        request,
                        200,
                        inventory
                                .studiesOf(Access.of(request).requireProject(), LARGEST_PAGE)
                                .map(items -> Map.of("items", items))));
        router.get("/api/v1/stored").handler(this::list);
        router.post("/api/v1/projects/:project/moves").handler(this::move);
    }

    private void list(RoutingContext request) {
        Query query = new Query(request);
        query.allowOnly("after", "limit");
        Inventory.Cursor after = query.get("after", "the 'next' of a page", Inventory.Cursor::parse)
                .orElse(Inventory.Cursor.START);
        int limit = query.get(
                        "limit",
                        "a whole number from 1 to " + LARGEST_PAGE,
                        text -> 1 + Objects.checkIndex(Integer.parseInt(text) - 1, LARGEST_PAGE))
                .orElse(USUAL_PAGE);
        Json.respond(
                request,
                200,
                inventory
                        .page(after, limit + 1)
                        .map(items -> items.size() > limit
                                ? new Page(
                                        items.subList(0, limit),
                                        items.get(limit - 1).cursor().text())
                                : new Page(items, null)));
    }

    private void move(RoutingContext request) {
        Access access = Access.of(request);
        String project = access.requireProject();
        Json.respond(
                request,
                200,
                body.read(request, Move.class, InventoryRoutes::choiceOf)
                        .compose(choice -> inventory.move(choice, project))
                        .onSuccess(moved -> Audit.log(
                                access.caller(),
                                "moved " + moved.runs() + " runs and " + moved.studies() + " studies into project "
                                        + project)));
    }

    private static Inventory.Choice choiceOf(Move given) {
        if (given.tags().isEmpty() && given.ids().isEmpty() && !given.all()) {
            throw new Problem(400, "Say what to move, with 'tags', 'ids' or 'all'.");
        }
        if (given.tags().toString().indexOf(0) >= 0) {
            throw new Problem(400, "A tag must be text without a NUL character.");
        }
        try {
            return new Inventory.Choice(
                    given.tags().isEmpty() ? null : given.tags(),
                    given.ids().toArray(UUID[]::new),
                    given.all(),
                    given.before() == null
                            ? Selection.LATEST
                            : LocalDate.parse(given.before()).atStartOfDay().toInstant(ZoneOffset.UTC));
        } catch (DateTimeParseException e) {
            throw new Problem(400, "'before' must be a day such as 2026-01-31.");
        }
    }
}
