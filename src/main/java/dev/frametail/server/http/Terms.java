package dev.frametail.server.http;

import dev.frametail.analysis.Figure;
import dev.frametail.analysis.Low;
import dev.frametail.diagnosis.Cause;
import dev.frametail.diagnosis.Limit;
import dev.frametail.report.Measure;
import dev.frametail.report.ReportJson;
import io.vertx.ext.web.Router;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The names, shapes and colours of causes, limits and figures as a module, so that the pages keep no copy of them. */
final class Terms {
    private Terms() {}

    static void mount(Router router) {
        Asset module = Asset.of("text/javascript; charset=utf-8", source().getBytes(StandardCharsets.UTF_8));
        router.get("/findings/terms.js").handler(request -> module.send(request.request(), 200));
    }

    private static String source() {
        return export(
                        "CAUSES",
                        Cause.values(),
                        cause -> Map.of("certain", cause.key(true), "probable", cause.key(false)))
                + export(
                        "LIMITS",
                        Limit.values(),
                        limit -> Map.of(
                                "certain", limit.key(true), "probable", limit.key(false), "meaning", limit.meaning()))
                + export(
                        "HEADLINE",
                        Low.values(),
                        low -> Measure.headline(low).stream().map(Column::of).toList())
                + export("LOW_NAMES", Low.values(), Measure::nameOf);
    }

    record Column(Figure figure, String name, Figure field, Low low) {
        static Column of(Measure measure) {
            if (measure.figure() == Figure.PERCENTILE_LOW) {
                return new Column(Figure.LOW_1_FPS, measure.name(), Figure.LOW_1_FPS, Low.PERCENTILE);
            }
            return measure.figure() == Figure.STUTTER
                    ? new Column(Figure.STUTTER, measure.name(), Figure.LOW_1_FPS, Low.MEAN_OF_SLOWEST)
                    : new Column(measure.figure(), measure.name(), measure.figure(), measure.low());
        }
    }

    private static <T> String export(String name, T[] constants, Function<T, Object> term) {
        Map<String, Object> terms = new LinkedHashMap<>();
        Stream.of(constants).forEach(constant -> terms.put(constant.toString(), term.apply(constant)));
        return "export const " + name + " = " + ReportJson.MAPPER.valueToTree(terms) + ";\n";
    }
}
