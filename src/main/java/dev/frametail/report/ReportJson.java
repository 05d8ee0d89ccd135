package dev.frametail.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.analysis.StudyPlan;
import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Choice;
import dev.frametail.recording.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of studies. A stored plan must open in every later release, so the records here fix its form: a field that
 * is absent, null or empty takes its default, and an unknown one is passed over.
 */
public final class ReportJson {
    public static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING);

    private static final ObjectMapper PLANS = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    String.class,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .withConfigOverride(String.class, text -> text.setSetterInfo(emptyIfNull(Nulls.DEFAULT)))
            .withConfigOverride(List.class, list -> list.setSetterInfo(emptyIfNull(Nulls.FAIL)))
            .withConfigOverride(Map.class, map -> map.setSetterInfo(emptyIfNull(Nulls.AS_EMPTY)))
            .build();

    private static final Map<Class<?>, String> EXPECTED = Map.of(
            String.class, "text",
            Double.class, "a number",
            double.class, "a number",
            int.class, "a whole number",
            boolean.class, "true or false");

    private record PlanFields(
            String title, @Nullable MethodFields method, Map<String, String> conditions, List<GroupFields> groups) {
        StudyPlan toPlan() {
            return new StudyPlan(
                    title,
                    method == null ? Method.DEFAULT : method.toMethod(),
                    given(conditions),
                    groups.stream().map(GroupFields::toGroup).toList());
        }
    }

    private record MethodFields(
            @Nullable Double skipSeconds,
            @Nullable Double outlierFactor,
            @Nullable Double sceneSeconds,
            @Nullable Double tolerancePercent,
            String low) {
        Method toMethod() {
            return new Method(
                    requireNonNullElse(skipSeconds, Method.DEFAULT.skipSeconds()),
                    requireNonNullElse(outlierFactor, Method.DEFAULT.outlierFactor()),
                    sceneSeconds,
                    requireNonNullElse(tolerancePercent, Method.DEFAULT.tolerancePercent()),
                    low.isEmpty() ? Method.DEFAULT.low() : Low.named(low));
        }
    }

    private record GroupFields(
            String name,
            Map<String, String> conditions,
            List<RunFields> runs,
            String scene,
            Map<String, String> labels) {
        StudyPlan.Group toGroup() {
            return new StudyPlan.Group(
                    name,
                    given(conditions),
                    runs.stream().map(RunFields::toRun).toList(),
                    scene.isEmpty() ? null : scene,
                    given(labels));
        }
    }

    private record RunFields(
            String file,
            int index,
            Map<String, String> read,
            @Nullable Scene scene,
            boolean validation,
            Map<String, String> conditions) {
        StudyPlan.Run toRun() {
            if (file.isEmpty() || index < 0) {
                throw BadInputException.invalid("each run needs a 'file', and its 'index' must be 0 or more");
            }
            return new StudyPlan.Run(
                    file,
                    index,
                    ReadOptions.AUTOMATIC.with(new Choice("", given(read))),
                    requireNonNullElse(scene, Scene.WHOLE),
                    validation,
                    given(conditions));
        }
    }

    private ReportJson() {}

    /** Throws a {@link BadInputException} that names the field which is wrong. */
    public static StudyPlan readPlan(byte[] json) {
        try {
            JsonNode plan = MAPPER.readTree(json);
            if (!plan.isObject()) {
                throw BadInputException.invalid("the study must be a JSON object");
            }
            return PLANS.treeToValue(plan, PlanFields.class).toPlan();
        } catch (IOException e) {
            throw e instanceof JsonMappingException wrong && !wrong.getPath().isEmpty()
                    ? refusalOf(wrong)
                    : BadInputException.invalid("the study is not valid JSON");
        }
    }

    private static BadInputException refusalOf(JsonMappingException wrong) {
        if (wrong.getCause() instanceof BadInputException refusal) {
            return refusal;
        }
        String path = wrong.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(Collectors.joining());
        Class<?> type = wrong instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
        String expected = type == null
                ? null
                : List.class.isAssignableFrom(type) ? "a list" : EXPECTED.getOrDefault(type, "a JSON object");
        return BadInputException.invalid("'" + path.substring(1)
                + (expected == null ? "' has a value that it cannot take" : "' must be " + expected));
    }

    private static JsonSetter.Value emptyIfNull(Nulls ofItems) {
        return JsonSetter.Value.construct(Nulls.AS_EMPTY, ofItems);
    }

    private static Map<String, String> given(Map<String, String> texts) {
        texts.values().removeIf(String::isEmpty);
        return texts;
    }
}
