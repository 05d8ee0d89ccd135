package dev.frametail.server.routes;

import dev.frametail.analysis.Comparison;
import dev.frametail.analysis.Difference;
import dev.frametail.analysis.Figure;
import dev.frametail.analysis.History;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.fleet.Fleet;
import dev.frametail.fleet.Selection;
import dev.frametail.library.Cursor;
import dev.frametail.report.document.Document;
import dev.frametail.report.document.Documented;
import dev.frametail.report.sections.ComparisonSection;
import dev.frametail.report.sections.CulpritRankingSection;
import dev.frametail.report.sections.HistorySection;
import dev.frametail.server.access.Access;
import dev.frametail.server.http.Json;
import dev.frametail.server.http.Problem;
import dev.frametail.server.http.Query;
import dev.frametail.server.http.RequestLimiter;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A project's stored runs at once, or for the operator the whole server's. */
public final class FleetRoutes {
    private static final String TAG_PREFIX = "tag.";
    private static final String TEXT = "text without a NUL character";
    private static final int USUAL_PAGE = 50;
    private static final int LARGEST_PAGE = 500;

    private final Fleet fleet;

    private final RequestLimiter limiter = new RequestLimiter(1);

    public FleetRoutes(Fleet fleet) {
        this.fleet = fleet;
    }

    public void mount(Router router) {
        get(router, "tags", this::tags);
        get(router, "runs", this::runs);
        get(router, "latest", this::latest);
        get(router, "pools", this::pools);
        get(router, "comparison", this::comparison);
        get(router, "history", this::history);
        get(router, "culprits", this::culprits);
    }

    /** A question is read at once, so that a bad one is refused without waiting for its turn. */
    private void get(Router router, String name, Function<Query, Supplier<Future<?>>> reader) {
        router.get("/api/v1/fleet/" + name).handler(request -> {
            Supplier<Future<?>> question = reader.apply(new Query(request));
            request.response().putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            limiter.run(request, () -> Json.send(request, 200, question.get()));
        });
    }

    private Supplier<Future<?>> tags(Query query) {
        Selection selection = selection(query);
        return () -> fleet.tags(selection).map(tags -> Map.of("tags", tags));
    }

    private Supplier<Future<?>> runs(Query query) {
        Selection selection = selection(query, "after", "limit");
        Cursor after = after(query, selection.to());
        int limit = limit(query);
        return () -> fleet.runs(selection, after, limit, abandoned(query));
    }

    private Supplier<Future<?>> latest(Query query) {
        Selection selection = selection(query, "by");
        String tag = required(query, "by");
        return () -> fleet.latest(selection, tag).map(values -> Map.of("values", values));
    }

    private Supplier<Future<?>> pools(Query query) {
        Selection selection = selection(query, "by", "low");
        String tag = text(query, "by").orElse(null);
        // Only checked: the answer has every low, and ranks by stutter.
        low(query);
        return () -> fleet.pools(selection, tag, abandoned(query));
    }

    private Supplier<Future<?>> comparison(Query query) {
        Selection selection = selection(
                query, "by", "baseline", "candidate", "verdictsOnly", "skipSeconds", "tolerancePercent", "low");
        String tag = varyingTag(query, selection);
        String baseline = required(query, "baseline");
        String candidate = required(query, "candidate");
        Method method = method(query);
        boolean pools = !query.flag("verdictsOnly");
        return () -> fleet.compare(selection, tag, baseline, candidate, method, pools, abandoned(query))
                .map(FleetRoutes::documented);
    }

    private static Documented<Fleet.TagComparison> documented(Fleet.TagComparison found) {
        Map<Figure, Difference> figures = new EnumMap<>(found.figures());
        figures.put(Figure.STUTTER, found.stutter());
        Comparison comparison =
                new Comparison(nameOf(found.baseline()), nameOf(found.candidate()), figures, found.warnings(), null);
        return new Documented<>(found, Document.of(ComparisonSection.of(comparison, found.method())));
    }

    private static String nameOf(Fleet.Side side) {
        return side.value().isEmpty() ? "(empty)" : side.value();
    }

    private Supplier<Future<?>> history(Query query) {
        Selection selection = selection(query, "by", "order", "skipSeconds", "tolerancePercent", "low");
        String tag = varyingTag(query, selection);
        Method method = method(query);
        History.Order order =
                query.get("order", "arrival or name", History.Order::named).orElse(History.Order.ARRIVAL);
        return () -> fleet.history(selection, tag, order, method, abandoned(query))
                .map(found -> new Documented<>(found, Document.of(HistorySection.trends(found.history()))));
    }

    private Supplier<Future<?>> culprits(Query query) {
        Selection selection = selection(query, "by");
        String tag = text(query, "by").isEmpty() ? null : varyingTag(query, selection);
        return () -> fleet.culprits(selection, tag, abandoned(query))
                .map(found -> new Documented<>(
                        found,
                        Document.of(CulpritRankingSection.of(found.ranking(), found.values(), found.mostRuns()))));
    }

    private static String varyingTag(Query query, Selection selection) {
        String tag = required(query, "by");
        if (selection.tags().containsKey(tag)) {
            throw new Problem(400, "The tag in 'by' cannot be a filter too.");
        }
        return tag;
    }

    private static Method method(Query query) {
        return new Method(
                amount(query, "skipSeconds").orElse(Method.DEFAULT.skipSeconds()),
                Method.DEFAULT.outlierFactor(),
                null,
                amount(query, "tolerancePercent").orElse(Method.DEFAULT.tolerancePercent()),
                low(query));
    }

    private static BooleanSupplier abandoned(Query query) {
        return query.request().response()::closed;
    }

    static Cursor after(Query query, Instant end) {
        return query.get("after", "the 'next' of a page", Cursor::parse).orElse(Cursor.before(end));
    }

    static int limit(Query query) {
        return query.get(
                        "limit",
                        "a whole number from 1 to " + LARGEST_PAGE,
                        text -> within(Integer.valueOf(text), 1, LARGEST_PAGE))
                .orElse(USUAL_PAGE);
    }

    private static Selection selection(Query query, String... others) {
        RoutingContext request = query.request();
        List<String> known = Stream.concat(Stream.of("from", "to", "project", "unverified"), Stream.of(others))
                .toList();
        Map<String, String> tags = query.prefixed(TAG_PREFIX, known);
        Instant from = time(query, "from").orElse(Selection.EARLIEST);
        Instant to = time(query, "to").orElse(Selection.LATEST);
        if (from.isAfter(to)) {
            throw new Problem(400, "'from' must not be after 'to'.");
        }
        return new Selection(from, to, tags, Access.of(request).project(), query.flag("unverified"));
    }

    static Optional<Instant> time(Query query, String name) {
        return query.get(
                name,
                "a day or a time from 1970 on, such as 2026-01-31 or 2026-01-31T09:30:00Z",
                text -> within(
                        text.contains("T")
                                ? OffsetDateTime.parse(text).toInstant()
                                : LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC),
                        Selection.EARLIEST,
                        Selection.LATEST));
    }

    private static Low low(Query query) {
        return query.get("low", "percentile, meanOfSlowest or timeWeighted", Low::named)
                .orElse(Method.DEFAULT.low());
    }

    private static Optional<Double> amount(Query query, String name) {
        return query.get(name, "a number from 0 up", text -> within(Double.valueOf(text), 0.0, Double.MAX_VALUE));
    }

    private static String required(Query query, String name) {
        return text(query, name).orElseThrow(() -> new Problem(400, "'" + name + "' is missing."));
    }

    private static Optional<String> text(Query query, String name) {
        return query.get(
                name,
                TEXT,
                text -> Optional.of(text).filter(given -> !hasNul(given)).orElseThrow());
    }

    /** PostgreSQL has no text with one. */
    private static boolean hasNul(String text) {
        return text.indexOf(0) >= 0;
    }

    private static <T extends Comparable<T>> T within(T value, T least, T most) {
        if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
            throw new IllegalArgumentException("out of range");
        }
        return value;
    }
}
