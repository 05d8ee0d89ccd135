package dev.frametail.library;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.frametail.analysis.History;
import dev.frametail.analysis.Low;
import dev.frametail.analysis.Method;
import dev.frametail.analysis.Scene;
import dev.frametail.lab.LabLimits;
import dev.frametail.recording.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A saved question: which runs, and which of their labels make the rows, columns and tabs.
 *
 * @param rows empty for one row, which is then also followed as a history
 * @param tabs empty for one tab
 * @param baseline a column; empty for the one that its name tells, or else the first
 * @param allDays whether a cell has all its runs, and not only those of its latest day
 * @param timeZone in which days begin
 * @param scenes by row, the part of each of its logs that counts
 * @param prices by column
 * @param order of the columns of a history: {@code arrival} or {@code name}
 */
public record View(
        String title,
        String rows,
        String columns,
        String tabs,
        Map<String, String> filter,
        String baseline,
        boolean unverified,
        boolean allDays,
        String timeZone,
        List<UUID> leftOutRuns,
        List<String> leftOutColumns,
        Map<String, Scene> scenes,
        Map<String, Double> prices,
        String currency,
        double skipSeconds,
        double tolerancePercent,
        String low,
        String order) {
    public static final View DEFAULT = new View(
            "",
            "",
            "",
            "",
            Map.of(),
            "",
            false,
            false,
            "UTC",
            List.of(),
            List.of(),
            Map.of(),
            Map.of(),
            "",
            Method.DEFAULT.skipSeconds(),
            Method.DEFAULT.tolerancePercent(),
            Method.DEFAULT.low().toString(),
            "arrival");

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    /** As it was stored. A field that has been added since takes its default. */
    static View parse(String json) {
        return DEFAULT.merged(json.getBytes(StandardCharsets.UTF_8));
    }

    /** With the fields of a JSON object in place of its own. A null puts a field back to its default. */
    public View changed(byte[] json, LabLimits limits) {
        View view = merged(json);
        view.check(limits);
        return view;
    }

    String json() {
        return JSON.valueToTree(this).toString();
    }

    Method method() {
        return new Method(skipSeconds, Method.DEFAULT.outlierFactor(), null, tolerancePercent, Low.named(low));
    }

    Cut cutOf(String row) {
        return new Cut(scenes.getOrDefault(row, Scene.WHOLE), skipSeconds);
    }

    private View merged(byte[] json) {
        try {
            if (!(JSON.readTree(json) instanceof ObjectNode changes)) {
                throw BadInputException.invalid("The view must be one JSON object.");
            }
            ObjectNode fields = JSON.valueToTree(this);
            JsonNode defaults = JSON.valueToTree(DEFAULT);
            changes.properties()
                    .forEach(field -> fields.set(
                            field.getKey(),
                            field.getValue().isNull() ? defaults.get(field.getKey()) : field.getValue()));
            return JSON.treeToValue(fields, View.class);
        } catch (UnrecognizedPropertyException e) {
            throw BadInputException.invalid("A view has no field '" + e.getPropertyName() + "'.");
        } catch (IOException e) {
            if (e.getCause() instanceof BadInputException refusal) {
                throw refusal;
            }
            throw BadInputException.invalid(
                    e instanceof JsonMappingException wrong && !wrong.getPath().isEmpty()
                            ? "'" + wrong.getPath().get(0).getFieldName() + "' is not the right kind of value."
                            : "The view is not valid JSON.");
        }
    }

    private void check(LabLimits limits) {
        List<String> axes =
                Stream.of(rows, columns, tabs).filter(label -> !label.isEmpty()).toList();
        if (columns.isEmpty() || Set.copyOf(axes).size() < axes.size()) {
            throw BadInputException.invalid("'columns' must name a label, and 'rows' and 'tabs' other ones or none.");
        }
        if (!ZoneId.getAvailableZoneIds().contains(timeZone)) {
            throw BadInputException.invalid("'timeZone' must be a name such as Europe/Berlin or UTC.");
        }
        if (!prices.values().stream().allMatch(price -> price > 0 && Double.isFinite(price))) {
            throw BadInputException.invalid("A price must be above 0.");
        }
        method();
        History.Order.named(order);
        limits.check(filter);
        Stream.of(axes, List.of(title, baseline, currency), leftOutColumns, scenes.keySet(), prices.keySet())
                .flatMap(Collection::stream)
                .forEach(text -> limits.check("A name in a view", text));
    }
}
