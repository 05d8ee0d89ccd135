package dev.frametail.logs;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.frametail.recording.Channel;
import dev.frametail.recording.Frames;
import dev.frametail.recording.Mark;
import dev.frametail.recording.Recording;
import dev.frametail.recording.Rows;
import dev.frametail.recording.Sensor;
import dev.frametail.recording.SystemEvidence;
import dev.frametail.recording.Warning;
import dev.frametail.stats.Rules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Frametail's own recording file, as {@link RecordingFile} writes it. Channels of a later release are passed over. */
final class RecordingFormat {
    private static final int PART_ROWS = 4096;
    private static final int MOST_TOKENS_IN_FIELD = 20_000;
    private static final int MOST_BYTES_IN_FIELD = 2 << 20;
    private static final int MOST_MARKS = 1000;
    private static final int LONGEST_MARK = 200;
    /** Over three years, and small enough that a difference of two times cannot overflow. */
    private static final long LONGEST_NANOS = 100_000_000_000_000_000L;

    private final Source source;
    private final JsonParser json;
    private final List<Sensor> sensors = new ArrayList<>();
    private final List<Rows> parts = new ArrayList<>();
    private JsonNode run = MissingNode.getInstance();
    private List<String> columns = List.of();
    private SystemEvidence system = SystemEvidence.NONE;
    private long rows;
    private long clockNanos;

    private RecordingFormat(Source source, JsonParser json) {
        this.source = source;
        this.json = json;
    }

    static @Nullable LogReader open(LogStart start) {
        if (!start.hasJsonKey(Header.key(RecordingFile.KEY))) {
            return null;
        }
        Source source = start.source();
        if (source.wantsDisplayed()) {
            throw source.invalid("is a Frametail recording, whose timing was chosen when it was made", "timing");
        }
        return () -> {
            try (JsonParser json = JsonLogs.parser(start.lines().asStream())) {
                return List.of(new RecordingFormat(source, json).read());
            } catch (JsonProcessingException e) {
                throw source.invalid("is a Frametail recording that is cut off or damaged; download it again");
            }
        };
    }

    private Recording read() throws IOException {
        json.nextToken();
        for (String key; (key = json.nextFieldName()) != null; ) {
            json.nextToken();
            switch (key) {
                case RecordingFile.KEY -> {
                    if (smallValue().asInt() != RecordingFile.VERSION) {
                        throw source.invalid("is a recording of a newer Frametail; upgrade Frametail");
                    }
                }
                case "run" -> run = smallValue();
                case "columns" -> columns = list(smallValue(), JsonNode::asText);
                case "sensors" -> readSensors();
                case "system" -> readSystem();
                case "rows" -> readRows();
                default -> json.skipChildren();
            }
        }
        Rules rules = Rules.named(run.path("rules").asText()).orElse(null);
        if (rules == null) {
            throw damaged("'rules' must be live or capture");
        }
        Rows all = Rows.join(parts);
        parts.clear();
        Recording recording = all.into(head(), rules);
        boolean isOfSensors = source.channels().contains(Channel.FRAME_RATE)
                && !recording.sensors().isEmpty();
        if (recording.frames().samplesNanos().length == 0 && !isOfSensors) {
            throw source.noFrames("is a Frametail recording of a run that has no frames");
        }
        return recording;
    }

    private Recording head() {
        String format = run.path("format").asText();
        require(format.matches("[a-z0-9.-]{1,40}"), "'format' must be a short name in lower case");
        List<Mark> marks = list(run.path("marks"), this::mark);
        require(marks.size() <= MOST_MARKS, "it has more than " + MOST_MARKS + " marks");
        require(
                system.stalls().stream().allMatch(stall -> stall.row() < rows),
                "a stall's 'row' must be one of the rows");
        JsonNode reading = run.path("reading");
        Map<String, String> conditions = new LinkedHashMap<>();
        run.path("conditions")
                .properties()
                .forEach(one -> conditions.put(one.getKey(), one.getValue().asText()));
        return new Recording(
                source.name(),
                format,
                Frames.NONE,
                sensors,
                marks.stream().sorted(Comparator.comparingInt(Mark::row)).toList(),
                new Recording.Reading(
                        reading.path("column").asText(),
                        reading.path("unit").asText(),
                        reading.path("stream").textValue(),
                        list(reading.path("notes"), JsonNode::asText)),
                conditions,
                list(run.path("warnings"), RecordingFormat::warning),
                system);
    }

    private Mark mark(JsonNode mark) {
        int row = mark.path("row").isInt() ? mark.path("row").intValue() : -1;
        String text = mark.path("text").asText();
        JsonNode longFrameMs = mark.path("longFrameMs");
        require(row >= 0 && row <= rows, "a mark's 'row' must be one of the rows");
        require(text.codePointCount(0, text.length()) <= LONGEST_MARK, "a mark's text is too long");
        require(Double.isFinite(longFrameMs.doubleValue()), "a mark's 'longFrameMs' is too large");
        return new Mark(row, text, longFrameMs.isNumber() ? longFrameMs.doubleValue() : null);
    }

    /** One of a later release keeps its message. */
    private static Warning warning(JsonNode warning) {
        return new Warning(
                Arrays.stream(Warning.Code.values())
                        .filter(code ->
                                code.toString().equals(warning.path("code").asText()))
                        .findFirst()
                        .orElse(Warning.Code.DAMAGED),
                warning.path("message").asText());
    }

    /** It serves only the diagnosis, as channels do, so a caller that wants none of those does not get it. */
    private void readSystem() throws IOException {
        if (source.channels().isEmpty()) {
            json.skipChildren();
            return;
        }
        try {
            system = EvidenceJson.read(json);
        } catch (IllegalArgumentException e) {
            throw damaged("in 'system', " + e.getMessage());
        }
    }

    private void readSensors() throws IOException {
        require(json.isExpectedStartArrayToken(), "'sensors' must be a list");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            require(json.isExpectedStartObjectToken(), "a sensor must be an object");
            Optional<Channel> channel = Optional.empty();
            String name = "";
            LongStream.Builder atNanos = LongStream.builder();
            DoubleStream.Builder values = DoubleStream.builder();
            for (String key; (key = json.nextFieldName()) != null; json.skipChildren()) {
                json.nextToken();
                if (key.equals("channel")) {
                    channel = wanted(smallValue().asText()).filter(one -> one.kind() == Channel.Kind.SENSOR);
                } else if (key.equals("source")) {
                    name = smallValue().asText();
                } else if (key.equals("readings") && channel.isPresent()) {
                    readReadings(channel.get(), atNanos, values);
                }
            }
            if (channel.isPresent()) {
                Channel known = channel.get();
                require(sensors.stream().noneMatch(other -> other.channel() == known), "a sensor is listed twice");
                double[] read = values.build().toArray();
                float[] readings = new float[read.length];
                for (int i = 0; i < read.length; i++) {
                    readings[i] = (float) read[i];
                }
                sensors.add(new Sensor(known, name, atNanos.build().toArray(), readings));
            }
        }
    }

    private void readReadings(Channel channel, LongStream.Builder atNanos, DoubleStream.Builder values)
            throws IOException {
        require(json.isExpectedStartArrayToken(), "a sensor's 'readings' must be a list");
        for (long count = 1, previous = Long.MIN_VALUE; json.nextToken() != JsonToken.END_ARRAY; count++) {
            source.requireRoomFor(count);
            require(json.isExpectedStartArrayToken(), "a reading must be a list");
            long nanos = nextNanos();
            float value = nextValue(channel);
            require(json.nextToken() == JsonToken.END_ARRAY, "a reading must be a time and a value");
            require(nanos >= previous, "a sensor's readings must be in order of time");
            previous = nanos;
            if (!Float.isNaN(value)) {
                atNanos.add(nanos);
                values.add(value);
            }
        }
    }

    private void readRows() throws IOException {
        require(columns.indexOf(RecordingFile.INTERVAL) == 0, "'columns' must come first, and begin with the interval");
        require(json.isExpectedStartArrayToken() && parts.isEmpty(), "'rows' must be one list");
        boolean isSampled = columns.indexOf(RecordingFile.CLOCK_STEP) == 1;
        List<Optional<Channel>> channels =
                columns.stream().skip(isSampled ? 2 : 1).map(this::wanted).toList();
        require(
                channels.stream()
                                .flatMap(Optional::stream)
                                .filter(Channel::isTimer)
                                .count()
                        <= Channel.MOST_TIMERS,
                "it has more than " + Channel.MOST_TIMERS + " timers");
        do {
            parts.add(readPart(isSampled, channels));
        } while (parts.get(parts.size() - 1).count() == PART_ROWS);
    }

    private Rows readPart(boolean isSampled, List<Optional<Channel>> channels) throws IOException {
        long[] intervals = new long[PART_ROWS];
        long[] clockSteps = isSampled ? new long[PART_ROWS] : null;
        Map<Channel, float[]> values = new TreeMap<>();
        int row = 0;
        for (; row < PART_ROWS && json.nextToken() != JsonToken.END_ARRAY; row++) {
            source.requireRoomFor(++rows);
            require(json.isExpectedStartArrayToken(), "a row must be a list");
            intervals[row] = nextNanos();
            if (clockSteps != null) {
                clockSteps[row] = nextNanos();
                clockNanos += clockSteps[row];
                require(clockSteps[row] >= 0 && clockNanos <= LONGEST_NANOS, "the clock goes backwards, or too far");
            }
            for (Optional<Channel> channel : channels) {
                float value = nextValue(channel.orElse(null));
                if (channel.isPresent()) {
                    values.computeIfAbsent(channel.get(), first -> new float[PART_ROWS])[row] = value;
                }
            }
            require(json.nextToken() == JsonToken.END_ARRAY, "a row has more values than there are columns");
        }
        return new Rows(intervals, clockSteps, values).slice(0, row);
    }

    /** Without their steps, spot samples would pass for frames. */
    private Optional<Channel> wanted(String key) {
        return Channel.withKey(key)
                .filter(channel -> channel == Channel.SAMPLE_STEP || channel.isAmong(source.channels()));
    }

    private long nextNanos() throws IOException {
        require(json.nextToken() == JsonToken.VALUE_NUMBER_INT, "a time must be whole nanoseconds");
        long nanos = json.getLongValue();
        require(nanos >= -LONGEST_NANOS && nanos <= LONGEST_NANOS, "a time is impossibly long");
        return nanos;
    }

    private float nextValue(@Nullable Channel channel) throws IOException {
        JsonToken token = json.nextToken();
        require(token.isNumeric() || token == JsonToken.VALUE_NULL, "each column needs a number or null");
        return channel == null || token == JsonToken.VALUE_NULL ? Float.NaN : channel.cleaned(json.getFloatValue());
    }

    /** The current value as a tree, which is bounded because no memory is reserved for it. */
    private JsonNode smallValue() throws IOException {
        long endByte = json.currentLocation().getByteOffset() + MOST_BYTES_IN_FIELD;
        return RecordingFile.JSON.readTree(new JsonParserDelegate(json) {
            private int tokens;

            @Override
            public JsonToken nextToken() throws IOException {
                require(
                        ++tokens <= MOST_TOKENS_IN_FIELD && currentLocation().getByteOffset() <= endByte,
                        "a field other than its rows and sensors is too long");
                return super.nextToken();
            }
        });
    }

    private static <T> List<T> list(JsonNode items, Function<JsonNode, T> reader) {
        return StreamSupport.stream(items.spliterator(), false).map(reader).toList();
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw damaged(otherwise);
        }
    }

    private RuntimeException damaged(String cause) {
        return source.invalid("is not a valid Frametail recording: " + cause + " (line "
                + json.currentLocation().getLineNr() + ")");
    }
}
