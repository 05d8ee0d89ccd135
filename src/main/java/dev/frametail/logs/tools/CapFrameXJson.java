package dev.frametail.logs.tools;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.frametail.logs.Column;
import dev.frametail.logs.Conditions;
import dev.frametail.logs.Header;
import dev.frametail.logs.JsonLogs;
import dev.frametail.logs.LogReader;
import dev.frametail.logs.LogStart;
import dev.frametail.logs.Numbers;
import dev.frametail.logs.Source;
import dev.frametail.logs.Unit;
import dev.frametail.logs.Words;
import dev.frametail.logs.table.ChannelColumns;
import dev.frametail.logs.table.Clock;
import dev.frametail.logs.table.FrameColumns;
import dev.frametail.logs.table.RecordingBuilder;
import dev.frametail.logs.tools.PresentChannels.Timing;
import dev.frametail.recording.Condition;
import dev.frametail.recording.PresentMode;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Sensor;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CapFrameX's JSON, streamed: of all its arrays, only the frame times and the channels that are wanted are kept. */
public final class CapFrameXJson {
    private static final int MOST_RUNS = 1000;
    private static final int MOST_INFO_FIELDS = 200;

    /** MsUntilRenderComplete is left out, since no real capture has confirmed how its rows line up. */
    private static final Header CHANNEL_ARRAYS = Header.of(List.of(
            "MsInPresentAPI",
            "CpuActive",
            "GpuActive",
            "MsBetweenDisplayChange",
            "MsUntilDisplayed",
            "PcLatency",
            "AnimationError",
            "Dropped",
            "PresentMode",
            "SyncInterval"));

    private final Source source;
    private final JsonParser json;
    private final String column;
    private final Numbers numbers;
    private final Map<String, String> info = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private long frames;

    private record Run(FrameColumns columns, long notShown, List<Sensor> sensors) {}

    /** The values of one frame, across the arrays. */
    private static final class Cells implements ChannelColumns.Cells {
        private final List<Column> arrays;
        private final int carriedArray;
        private int frame;
        private double interval;
        private boolean isGenerated;

        Cells(List<Column> arrays, int carriedArray) {
            this.arrays = arrays;
            this.carriedArray = carriedArray;
        }

        @Override
        public double number(int array) {
            return array == Header.ABSENT ? Double.NaN : arrays.get(array).get(frame);
        }

        @Override
        public double interval() {
            return interval;
        }

        @Override
        public double carried() {
            return carriedArray == Header.ABSENT || frame == 0
                    ? Double.NaN
                    : arrays.get(carriedArray).get(frame - 1);
        }

        @Override
        public boolean isGenerated() {
            return isGenerated;
        }

        @Override
        public double presentMode(int array) {
            return PresentMode.withCode(number(array)) == null ? Double.NaN : number(array);
        }

        @Override
        public double compositorInterval() {
            return Double.NaN;
        }
    }

    private CapFrameXJson(Source source, JsonParser json) {
        this.source = source;
        this.json = json;
        numbers = new Numbers(source.options());
        column = Objects.requireNonNullElse(
                source.options().column(), source.wantsDisplayed() ? "MsBetweenDisplayChange" : "MsBetweenPresents");
    }

    public static @Nullable LogReader open(LogStart start) {
        return start.hasJsonKey("runs") || (start.hasJsonKey("info") && start.hasJsonKey("hash"))
                ? () -> read(start.source(), start.lines().asStream())
                : null;
    }

    private static List<Recording> read(Source source, InputStream utf8) throws IOException {
        try (JsonParser json = JsonLogs.parser(utf8)) {
            CapFrameXJson reader = new CapFrameXJson(source, json);
            try {
                reader.readRoot();
            } catch (JsonProcessingException e) {
                String cause = "the JSON is cut off or damaged at line "
                        + json.currentLocation().getLineNr();
                throw reader.runs.isEmpty() && reader.info.isEmpty() ? source.noFrames(cause) : source.invalid(cause);
            }
            return reader.recordings();
        }
    }

    private void readRoot() throws IOException {
        json.nextToken();
        for (String key = JsonLogs.nextKey(json); key != null; key = JsonLogs.nextKey(json)) {
            if (key.equals("info") && json.isExpectedStartObjectToken()) {
                readInfo();
            } else if (key.equals("runs") && json.isExpectedStartArrayToken()) {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    readRun();
                }
            }
            json.skipChildren();
        }
    }

    private void readInfo() throws IOException {
        for (String key = JsonLogs.nextKey(json); key != null; key = JsonLogs.nextKey(json)) {
            if (json.hasToken(JsonToken.VALUE_STRING) && info.size() < MOST_INFO_FIELDS) {
                info.put(key, Words.brief(json.getText()));
            }
            json.skipChildren();
        }
    }

    private void readRun() throws IOException {
        if (runs.size() == MOST_RUNS) {
            throw source.tooLarge("has more than " + MOST_RUNS + " runs");
        }
        Map<String, Column> arrays = Map.of();
        CapFrameXSensors sensors = new CapFrameXSensors(source);
        if (json.isExpectedStartObjectToken()) {
            for (String key = JsonLogs.nextKey(json); key != null; key = JsonLogs.nextKey(json)) {
                if (key.equals("capturedata") && json.isExpectedStartObjectToken()) {
                    arrays = readCaptureData();
                } else if (key.equals("sensordata2")
                        && json.isExpectedStartObjectToken()
                        && !source.channels().isEmpty()) {
                    sensors.read(json, () -> readArray(false));
                }
                json.skipChildren();
            }
        }
        json.skipChildren();
        runs.add(run(arrays, sensors));
    }

    private Map<String, Column> readCaptureData() throws IOException {
        Map<String, Column> arrays = new LinkedHashMap<>();
        for (String key = JsonLogs.nextKey(json); key != null; key = JsonLogs.nextKey(json)) {
            boolean isWanted = key.equals(Header.key(column))
                    || key.equals("timeinseconds")
                    || key.equals("frametype")
                    || key.equals("dropped")
                    || key.equals("msuntildisplayed")
                    || (!source.channels().isEmpty() && CHANNEL_ARRAYS.has(key));
            if (isWanted) {
                arrays.put(key, readArray(key.equals("frametype")));
            }
            json.skipChildren();
        }
        arrays.values().removeIf(array -> array.size() == 0);
        return arrays;
    }

    private Run run(Map<String, Column> arrays, CapFrameXSensors sensors) {
        Column intervals = arrays.getOrDefault(Header.key(column), new Column());
        Column clock = arrays.getOrDefault("timeinseconds", new Column());
        Column dropped = arrays.getOrDefault("dropped", new Column());
        Column untilDisplayed = arrays.getOrDefault("msuntildisplayed", new Column());
        Column generated = arrays.getOrDefault("frametype", new Column());
        frames += intervals.size();
        boolean timestamps = "timestamps".equals(source.options().values());
        boolean isUsual = isPresented() && !timestamps && !source.wantsDisplayed() && unit() == Unit.MS;
        Header header = Header.of(List.copyOf(arrays.keySet()));
        ChannelColumns channels =
                PresentChannels.of(header, isUsual ? Timing.PRESENTS : Timing.OTHER, source.channels());
        Cells cells = new Cells(List.copyOf(arrays.values()), channels.carriedColumn());
        float[] values = new float[channels.entries().size()];
        FrameColumns columns = new FrameColumns(channels);
        long notShown = 0;
        for (int i = timestamps ? 1 : 0; i < intervals.size(); i++) {
            double interval = intervals.get(i) - (timestamps ? intervals.get(i - 1) : 0);
            if (source.wantsDisplayed() && (dropped.get(i) == 1 || interval == 0 || Double.isNaN(interval))) {
                notShown++;
            } else {
                cells.frame = i;
                cells.interval = interval;
                cells.isGenerated = generated.get(i) == 1;
                channels.read(cells, values);
                columns.add(interval, clock.get(i), cells.isGenerated, values, i + 1L);
                if (dropped.get(i) == 1 || untilDisplayed.get(i) == 0) {
                    columns.countDropped();
                }
            }
        }
        return new Run(columns, notShown, sensors.sensors(clock.get(0)));
    }

    private boolean isPresented() {
        return Header.key(column).equals("msbetweenpresents");
    }

    private Unit unit() {
        return Unit.named(Objects.requireNonNullElse(source.options().unit(), "ms"));
    }

    private Column readArray(boolean ofFrameTypes) throws IOException {
        Column values = new Column();
        if (json.isExpectedStartArrayToken()) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                if (ofFrameTypes) {
                    values.add(
                            json.hasToken(JsonToken.VALUE_STRING) && PresentFormat.namesGeneratedFrame(json.getText())
                                    ? 1
                                    : 0);
                } else {
                    values.add(number());
                }
                json.skipChildren();
                source.requireRoomFor(frames + values.size());
            }
        }
        return values;
    }

    private double number() throws IOException {
        if (json.hasToken(JsonToken.VALUE_STRING)) {
            return numbers.parse(json.getText());
        }
        return json.hasToken(JsonToken.VALUE_NULL) ? Double.NaN : json.getValueAsDouble(Double.NaN);
    }

    private List<Recording> recordings() {
        if (runs.isEmpty()) {
            throw source.noFrames("is JSON, but not a CapFrameX capture: it has no Runs");
        }
        List<RecordingBuilder> builders = runs.stream()
                .map(run -> new RecordingBuilder(run.columns(), unit()))
                .toList();
        long empty = builders.stream().filter(RecordingBuilder::isEmpty).count();
        if (empty == runs.size()) {
            String cause = "has no frame times under CaptureData." + Words.brief(column);
            throw source.options().column() == null && !source.wantsDisplayed()
                    ? source.noFrames(cause)
                    : source.invalid(cause + "; check the timing and the column", "timing", "column");
        }
        List<Recording> recordings = new ArrayList<>();
        for (int index = 0; index < runs.size(); index++) {
            RecordingBuilder builder = builders.get(index);
            if (!builder.isEmpty()) {
                if (empty > 0) {
                    builder.damage("Skipped " + Words.count(empty, "run") + " of this file with no frames.");
                }
                recordings.add(finish(builder, index));
            }
        }
        return recordings;
    }

    private Recording finish(RecordingBuilder builder, int index) {
        runs.get(index).sensors().forEach(builder::add);
        builder.checkAgainst(isPresented() ? Clock.ofPresents(Header.ABSENT) : Clock.NONE, "frame");
        if (isPresented()) {
            builder.checkForGeneratedFrames(source, true);
        }
        if (runs.get(index).notShown() > 0) {
            builder.note(
                    "Left out " + Words.count(runs.get(index).notShown(), "frame") + " that never reached the screen.");
        }
        if (source.options().process() != null) {
            builder.note("CapFrameX records one process, so choosing one has no effect.");
        }
        Conditions conditions = new Conditions("CapFrameX")
                .with(Condition.APPLICATION, info.get("gamename"))
                .with(Condition.APPLICATION, info.get("processname"))
                .withSystem(info);
        String name = runs.size() == 1 ? source.name() : source.name() + ", run " + (index + 1);
        return builder.finish(name, "capframex-json", Words.brief(column), info.get("processname"), conditions);
    }
}
