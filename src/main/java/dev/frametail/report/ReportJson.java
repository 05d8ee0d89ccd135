package dev.frametail.report;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.ReadOptions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The JSON of studies. A stored plan must open in every later release, so it is read field by field, with defaults. */
public final class ReportJson {
    public static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING);

    private ReportJson() {}

    /** Throws a {@link BadInputException} that names the field which is wrong. */
    public static StudyPlan readPlan(byte[] json) {
        Fields plan;
        try {
            plan = Fields.of("", MAPPER.readTree(json));
        } catch (IOException e) {
            throw BadInputException.invalid("the study is not valid JSON");
        }
        return new StudyPlan(
                plan.text("title").orElse(""),
                method(plan.object("method")),
                plan.conditions(),
                plan.list("groups", ReportJson::group));
    }

    private static Method method(Fields method) {
        return new Method(
                method.number("skipSeconds").orElse(Method.DEFAULT.skipSeconds()),
                method.number("outlierFactor").orElse(Method.DEFAULT.outlierFactor()),
                method.number("sceneSeconds").orElse(null),
                method.number("tolerancePercent").orElse(Method.DEFAULT.tolerancePercent()),
                method.text("low").map(Low::named).orElse(Method.DEFAULT.low()));
    }

    private static StudyPlan.Group group(Fields group) {
        return new StudyPlan.Group(
                group.text("name").orElse(""),
                group.conditions(),
                group.list("runs", ReportJson::run),
                group.text("scene").orElse(null),
                group.texts("labels"));
    }

    private static StudyPlan.Run run(Fields run) {
        Fields read = run.object("read");
        Fields scene = run.object("scene");
        return new StudyPlan.Run(
                run.text("file").orElseThrow(() -> run.wrong("file", "given")),
                run.get("index", index -> index.isInt() && index.asInt() >= 0, "a whole number, 0 or more")
                        .map(JsonNode::asInt)
                        .orElse(0),
                new ReadOptions(
                        read.text("process").orElse(null),
                        read.text("timing").orElse(null),
                        read.text("column").orElse(null),
                        read.text("unit").orElse(null),
                        read.text("values").orElse(null),
                        read.text("decimal").orElse(null)),
                new Scene(
                        scene.number("startSeconds").orElse(0.0),
                        scene.number("endSeconds").orElse(null)),
                run.get("validation", JsonNode::isBoolean, "true or false")
                        .map(JsonNode::asBoolean)
                        .orElse(false),
                run.conditions());
    }

    /** A JSON object with its path in the document, for error messages. */
    private record Fields(String path, JsonNode node) {
        static Fields of(String place, JsonNode node) {
            if (!node.isObject()) {
                throw BadInputException.invalid(
                        (place.isEmpty() ? "the study" : "'" + place + "'") + " must be a JSON object");
            }
            return new Fields(place.isEmpty() ? "" : place + ".", node);
        }

        Optional<JsonNode> get(String name, Predicate<JsonNode> fits, String expected) {
            if (node.hasNonNull(name) && !fits.test(node.get(name))) {
                throw wrong(name, expected);
            }
            return node.hasNonNull(name) ? Optional.of(node.get(name)) : Optional.empty();
        }

        Optional<String> text(String name) {
            return get(name, JsonNode::isTextual, "text").map(JsonNode::asText).filter(text -> !text.isEmpty());
        }

        Optional<Double> number(String name) {
            return get(name, JsonNode::isNumber, "a number").map(JsonNode::asDouble);
        }

        Fields object(String name) {
            return of(path + name, node.hasNonNull(name) ? node.get(name) : MAPPER.createObjectNode());
        }

        <T> List<T> list(String name, Function<Fields, T> reader) {
            JsonNode items = get(name, JsonNode::isArray, "a list").orElse(MAPPER.createArrayNode());
            return IntStream.range(0, items.size())
                    .mapToObj(i -> reader.apply(of(path + name + "[" + i + "]", items.get(i))))
                    .toList();
        }

        Map<String, String> conditions() {
            return texts("conditions");
        }

        Map<String, String> texts(String field) {
            Fields given = object(field);
            Map<String, String> conditions = new LinkedHashMap<>();
            given.node
                    .fieldNames()
                    .forEachRemaining(name -> given.text(name).ifPresent(value -> conditions.put(name, value)));
            return conditions;
        }

        BadInputException wrong(String name, String expected) {
            return BadInputException.invalid("'" + path + name + "' must be " + expected);
        }
    }
}
