package dev.frametail.logs.plain;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.frametail.logs.Column;
import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.JsonLogs;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.logs.Words;
import dev.frametail.logs.table.ChannelColumns;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.FrameColumns;
import dev.frametail.logs.table.RecordingBuilder;
import dev.frametail.logs.table.TimeColumn;
import dev.frametail.recording.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * JSON of no known tool, taken as a table. Each array of numbers is a column, and so is each field of the objects in an
 * array. A column's name is its key, with those of the objects around it if another column has that key too.
 */
public final class JsonArrays {
    private static final int MOST_ARRAYS = 1000;
    private static final int FIRST_ROWS = 300;

    /** As many as the server allows for when it reserves memory for a frame. */
    private static final int VALUES_PER_FRAME = 4;

    private final Source source;
    private final Numbers numbers;
    private final Map<String, Values> byPath = new LinkedHashMap<>();
    private long count;

    private record Values(String key, List<String> first, Column all) {}

    private JsonArrays(Source source) {
        this.source = source;
        numbers = new Numbers(source.options());
    }

    public static LogReader open(LogStart start) {
        return () -> {
            JsonArrays arrays = new JsonArrays(start.source());
            try (JsonParser json = JsonLogs.parser(start.lines().asStream())) {
                arrays.gather(json);
            } catch (JsonProcessingException e) {
                throw start.source().noFrames("is JSON of no known tool, or it is cut off or damaged");
            }
            return List.of(arrays.recording());
        };
    }

    private void gather(JsonParser json) throws IOException {
        Values current = null;
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
            double value = token.isNumeric()
                    ? json.getDoubleValue()
                    : token == JsonToken.VALUE_STRING ? numbers.parse(json.getText()) : Double.NaN;
            if (!token.isScalarValue()
                    || (current == null
                            && token != JsonToken.VALUE_NULL
                            && !token.isNumeric()
                            && Double.isNaN(value))) {
                current = null;
                continue;
            }
            JsonStreamContext place = json.getParsingContext();
            if (current == null && (place.inArray() || (place.inObject() && isListed(place.getParent())))) {
                current = valuesAt(place);
            }
            if (current != null) {
                source.requireRoomFor(Math.max(current.all().size() + 1, ++count / VALUES_PER_FRAME));
                current.all().add(value);
                if (current.first().size() < FIRST_ROWS) {
                    current.first().add(Words.brief(json.getText()));
                }
            }
        }
    }

    /** At the root, objects may follow each other a line apiece. */
    private static boolean isListed(JsonStreamContext parent) {
        return parent.inArray() || parent.inRoot();
    }

    /** Arrays side by side in an array are told apart by their place, so that several runs never pass for one. */
    private Values valuesAt(JsonStreamContext place) {
        List<String> steps = new ArrayList<>();
        String key = "";
        for (JsonStreamContext around = place; !around.inRoot(); around = around.getParent()) {
            if (around.inObject()) {
                key = key.isEmpty() ? Words.brief(around.getCurrentName()) : key;
                steps.add(0, Words.brief(around.getCurrentName()));
            } else if (around != place && !(place.inObject() && around == place.getParent())) {
                steps.add(0, String.valueOf(around.getCurrentIndex() + 1));
            }
        }
        if (byPath.size() > MOST_ARRAYS) {
            throw source.noFrames("is JSON of no known tool, with more than " + MOST_ARRAYS + " lists of numbers");
        }
        String name = key;
        return byPath.computeIfAbsent(
                String.join(".", steps), path -> new Values(name, new ArrayList<>(), new Column()));
    }

    private Recording recording() {
        byPath.values().removeIf(values -> values.all().size() < 2);
        if (byPath.isEmpty()) {
            throw source.noFrames("is JSON, but not a CapFrameX capture, and it has no array of numbers");
        }
        if (source.wantsDisplayed()) {
            throw source.invalid(
                    "does not say when frames reached the screen, which the displayed timing needs", "timing");
        }
        List<Values> arrays = List.copyOf(byPath.values());
        List<FirstRows> columns = new ArrayList<>();
        byPath.forEach((path, values) -> {
            boolean isUnique = arrays.stream()
                            .filter(other -> other.key().equals(values.key()))
                            .count()
                    == 1;
            columns.add(FirstRows.of(numbers, columns.size(), isUnique ? values.key() : path, "", values.first()));
        });
        Header header = Header.of(columns.stream().map(FirstRows::name).toList());
        PlainFormat format = new Proof(source, header, columns).format();
        TimeColumn time = format.time();
        Column times = arrays.get(time.index()).all();
        int clockIndex = time.holdsTimestamps() ? time.index() : format.clock().column();
        boolean hasClock =
                clockIndex != Header.ABSENT && arrays.get(clockIndex).all().size() == times.size();
        Column clock = hasClock ? arrays.get(clockIndex).all() : new Column();
        FrameColumns frames = new FrameColumns(new ChannelColumns(header, Set.of()));
        float[] noChannels = {};
        for (int i = time.holdsTimestamps() ? 1 : 0; i < times.size(); i++) {
            frames.add(
                    times.get(i) - (time.holdsTimestamps() ? times.get(i - 1) : 0),
                    clock.get(i),
                    false,
                    noChannels,
                    i + 1L);
        }
        RecordingBuilder builder = new RecordingBuilder(frames, time.unit());
        if (builder.isEmpty()) {
            throw source.noFrames("has no frame time above zero and within an hour in '" + time.name() + "'");
        }
        builder.explain(format);
        builder.checkAgainst(time.holdsTimestamps() ? Clock.NONE : format.clock(), "value");
        return builder.finish(source.name(), format.id(), time.name(), null, new Conditions("unknown"));
    }
}
